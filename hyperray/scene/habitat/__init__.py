"""Habitat scene datasets: ai2thor-hab, HSSD, ReplicaCAD and others like them."""

"""The scenes and the peers of compare_path_tracers.py."""

"""Turns a Scene into the flat records that every back end reads; see native/shared/records.h."""

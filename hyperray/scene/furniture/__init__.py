"""Parametric furniture: a recognisable stand-in of any size for each type of household object."""

"""OBJ, PLY and STL files."""

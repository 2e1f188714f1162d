"""OBJ, PLY and STL files, read through trimesh."""

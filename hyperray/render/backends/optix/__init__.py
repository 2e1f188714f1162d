"""OptiX: the cuda back end with NVIDIA's acceleration structures in place of our BVH."""

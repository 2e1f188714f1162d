"""CUDA, through the driver alone: the kernels ship as PTX."""

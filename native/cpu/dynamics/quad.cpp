// The kernels for a quadrotor with every force.
#define MODEL_KERNELS quad_kernels
#define MODEL_ROTORS 4
#define MODEL_IS_FULL 1
#include "lanes.h"

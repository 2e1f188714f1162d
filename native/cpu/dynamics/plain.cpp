// The kernels for a quadrotor in still air.
#define MODEL_KERNELS plain_kernels
#define MODEL_ROTORS 4
#define MODEL_IS_FULL 0
#include "lanes.h"

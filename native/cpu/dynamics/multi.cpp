// The kernels for any other number of rotors.
#define MODEL_KERNELS multi_kernels
#define MODEL_ROTORS 8
#define MODEL_IS_FULL 1
#include "lanes.h"

/* The largest deviation from the stored example, or NaN. It resets `state`. The example takes up
   flash only in programs that call this. */
static inline float policy_self_test(policy_state* state) {
  float worst = 0;
  for (int sample = 0; sample < $batch; ++sample) {
    policy_reset(state);
    for (int step = 0; step < $steps; ++step) {
      const int at = step * $batch + sample;
      const float* output = policy_forward(state, $example_inputs, 1);
      for (int i = 0; i < POLICY_OUTPUT_SIZE; ++i) {
        const float miss = policy_abs(output[i] - $example_output[at * POLICY_OUTPUT_SIZE + i]);
        if (worst >= 0 && !(miss <= worst)) worst = miss;
      }
    }
  }
  policy_reset(state);
  return worst;
}

#ifdef POLICY_SELF_TEST_MAIN
#include <stdio.h>
int main(void) {
  static policy_state state;
  const float deviation = policy_self_test(&state);
  const int passed = deviation <= POLICY_TOLERANCE;
  printf("largest deviation from the example: %g\n", (double)deviation);
  printf("%s: the limit is %g\n", passed ? "passed" : "FAILED", (double)POLICY_TOLERANCE);
  return !passed;
}
#endif

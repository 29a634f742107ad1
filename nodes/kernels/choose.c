#include "kernels/kl-kernels-private.h"

const KlKernels *kl_kernels = &kl_kernels_baseline;

void
kl_kernels_choose (void)
{
#ifdef __x86_64__
  const char *wanted = g_getenv ("KEYLOOM_INSTRUCTION_SET");

  if (g_strcmp0 (wanted, kl_kernels->name) != 0 && __builtin_cpu_supports ("avx2") &&
      __builtin_cpu_supports ("bmi") && __builtin_cpu_supports ("bmi2"))
    kl_kernels = &kl_kernels_avx2;
  if (g_strcmp0 (wanted, kl_kernels->name) != 0 && kl_kernels == &kl_kernels_avx2 &&
      __builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512dq") &&
      __builtin_cpu_supports ("avx512vl"))
    kl_kernels = &kl_kernels_avx512;
#endif
}

/* Everything that JavaScript may call. tools/bindings.js reads it. */
#include "glowgrid.h"

/* Makes a run report to the `progress` function that the module imports. */
void gg_report_to_host(gg_run_options *options);

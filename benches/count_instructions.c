/* A qemu plugin that prints how many instructions a single-threaded program ran.
 * bench_instructions.py builds this. Distributions ship no qemu-plugin.h, so the few calls are
 * declared here. */
#include <inttypes.h>
#include <stdio.h>

typedef uint64_t plugin_id;
typedef struct qemu_plugin_tb block;

void qemu_plugin_register_vcpu_tb_trans_cb(plugin_id id, void (*call)(plugin_id, block *));
void qemu_plugin_register_vcpu_tb_exec_cb(block *code, void (*call)(unsigned, void *), int flags,
                                          void *context);
void qemu_plugin_register_atexit_cb(plugin_id id, void (*call)(plugin_id, void *), void *context);
size_t qemu_plugin_tb_n_insns(const block *code);

int qemu_plugin_version = QEMU_MAJOR < 9 ? 1 : 2;

static uint64_t instructions;

static void count(unsigned cpu, void *length) { instructions += (uintptr_t)length; }

static void watch(plugin_id id, block *code) {
    qemu_plugin_register_vcpu_tb_exec_cb(code, count, 0, (void *)qemu_plugin_tb_n_insns(code));
}

static void report(plugin_id id, void *context) { fprintf(stderr, "%" PRIu64 "\n", instructions); }

int qemu_plugin_install(plugin_id id, const void *info, int count, char **arguments) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, watch);
    qemu_plugin_register_atexit_cb(id, report, NULL);
    return 0;
}

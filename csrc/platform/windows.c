/* os.h for Windows. It uses the system's own threads, so that the library needs no other DLL. */
#include "platform/os.h"

#include <process.h>
#include <windows.h>

_Static_assert(sizeof(gg_monitor) == sizeof(SRWLOCK) + sizeof(CONDITION_VARIABLE),
               "each is one pointer");

static SRWLOCK *lock_of(gg_monitor *monitor) { return (SRWLOCK *)&monitor->lock; }

static CONDITION_VARIABLE *condition_of(gg_monitor *monitor) {
    return (CONDITION_VARIABLE *)&monitor->changed;
}

void gg_lock(gg_monitor *monitor) { AcquireSRWLockExclusive(lock_of(monitor)); }
void gg_unlock(gg_monitor *monitor) { ReleaseSRWLockExclusive(lock_of(monitor)); }
void gg_wake_all(gg_monitor *monitor) { WakeAllConditionVariable(condition_of(monitor)); }
void gg_monitor_destroy(gg_monitor *monitor) { (void)monitor; }

void gg_wait(gg_monitor *monitor) {
    SleepConditionVariableSRW(condition_of(monitor), lock_of(monitor), INFINITE, 0);
}

void gg_wait_at_most(gg_monitor *monitor, double seconds) {
    DWORD milliseconds = (DWORD)(seconds * 1e3) + 1; /* 0 would not wait at all */
    SleepConditionVariableSRW(condition_of(monitor), lock_of(monitor), milliseconds, 0);
}

static unsigned __stdcall run_call(void *argument) {
    gg_call *call = argument;
    call->task(call->context);
    return 0;
}

bool gg_thread_start(gg_thread_handle *thread, gg_call *call) {
    *thread = (HANDLE)_beginthreadex(NULL, THREAD_STACK_BYTES, run_call, call,
                                     STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return *thread != NULL;
}

void gg_thread_join(gg_thread_handle thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

int gg_usable_cores(void) {
    DWORD_PTR allowed, all;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed != all)
        return __builtin_popcountll(allowed);
    return (int)GetActiveProcessorCount(ALL_PROCESSOR_GROUPS); /* a mask holds only 64 */
}

uint64_t gg_usable_memory(void) {
    MEMORYSTATUSEX status = {.dwLength = sizeof status};
    GlobalMemoryStatusEx(&status);
    return status.ullTotalPhys;
}

double gg_now(void) {
    LARGE_INTEGER ticks, per_second;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    return (double)ticks.QuadPart / (double)per_second.QuadPart;
}

/* Windows gives large pages only to a process with a special privilege. */
void gg_prefer_huge_pages(void *memory, size_t size) {
    (void)memory;
    (void)size;
}

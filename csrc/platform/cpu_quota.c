/* Reads the CPU quota that a container or a service manager sets through Linux's control groups. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "glowgrid.h"
#include "platform/compiler.h"
#include "platform/os.h"

enum { LONGEST_PATH = 4096, NO_QUOTA = INT_MAX };

static bool append(char *path, const char *more) {
    return strlen(path) + strlen(more) < LONGEST_PATH && strcat(path, more);
}

static FILE *open_in(char *folder, const char *name) {
    size_t length = strlen(folder);
    FILE *file = append(folder, name) ? fopen(folder, "re") : NULL;
    folder[length] = '\0';
    return file;
}

/* Reads up to two numbers. Those that the file lacks keep their values. */
static void read_numbers(char *folder, const char *name, double *first, double *second) {
    FILE *file = open_in(folder, name);
    if (!file) return;
    long long one, two;
    int count = fscanf(file, "%18lld %18lld", &one, &two);
    if (count > 0) *first = (double)one;
    if (count > 1 && second) *second = (double)two;
    fclose(file);
}

/* Version 2 writes "max" for no quota, and version 1 writes -1. */
static int quota_of_group(char *folder) {
    double quota = 0, period = 0;
    read_numbers(folder, "/cpu.max", &quota, &period);
    read_numbers(folder, "/cpu.cfs_quota_us", &quota, NULL);
    read_numbers(folder, "/cpu.cfs_period_us", &period, NULL);
    if (quota <= 0 || period <= 0 || quota / period >= GG_MAX_THREADS) return NO_QUOTA;
    return (int)((quota + period - 1) / period);
}

/* A group is bound by all those above it. A container may be told its group's path on the host,
 * and see that group at the top of the mount; then only the last folder tried exists. */
static int quota_along_path(const char *root, const char *mount, const char *group) {
    char folder[LONGEST_PATH] = "";
    if (!append(folder, root) || !append(folder, mount)) return NO_QUOTA;
    char *below_mount = folder + strlen(folder);
    char *end = below_mount;
    if (append(folder, group)) end += strlen(group);
    int least = NO_QUOTA;
    for (; end; end = strrchr(below_mount, '/')) {
        *end = '\0';
        least = smaller(least, quota_of_group(folder));
    }
    return least;
}

/* Where the hierarchy with these controllers is mounted, or NULL if it cannot hold a CPU quota. */
static const char *mount_for(const char *controllers) {
    if (!*controllers) return "/sys/fs/cgroup";
    for (const char *name = controllers; *name; name += *name == ',') {
        size_t length = strcspn(name, ",");
        if (length == 3 && !strncmp(name, "cpu", length)) return "/sys/fs/cgroup/cpu";
        name += length;
    }
    return NULL;
}

int gg_cpu_quota(const char *root) {
    char line[LONGEST_PATH] = "";
    FILE *groups = append(line, root) ? open_in(line, "/proc/self/cgroup") : NULL;
    int least = NO_QUOTA;
    while (groups && fgets(line, sizeof line, groups)) { /* number:controllers:path */
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        if (!controllers) continue;
        controllers++;
        char *group = strchr(controllers, ':');
        if (!group) continue;
        *group++ = '\0';
        const char *mount = mount_for(controllers);
        if (mount) least = smaller(least, quota_along_path(root, mount, group));
    }
    if (groups) fclose(groups);
    return least;
}

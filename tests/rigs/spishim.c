/* Preloaded, this stands in for /dev/spidev*, one device at a time. Each transfer becomes a line
   of $SPISHIM_LOG: "hertz mode hex". $SPISHIM_BUFSIZ is served and enforced as the kernel does. */
#undef _FORTIFY_SOURCE
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <linux/spi/spidev.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char bufsiz_path[] = "/sys/module/spidev/parameters/bufsiz";
static int device = -1;
static uint32_t hertz = 500000;
static uint8_t mode, word_bits = 8;

static size_t bufsiz(void) { return strtoul(getenv("SPISHIM_BUFSIZ"), NULL, 10); }

static int fail(int error) {
    errno = error;
    return -1;
}

static int transfer(uint32_t speed, const uint8_t *bytes, size_t count) {
    if (count > bufsiz()) return fail(EMSGSIZE);
    FILE *log = fopen(getenv("SPISHIM_LOG"), "a");
    fprintf(log, "%u %u ", speed, mode);
    for (size_t i = 0; i < count; i++) fprintf(log, "%02x", bytes[i]);
    fputc('\n', log);
    fclose(log);
    return (int)count;
}

static int open_bufsiz(void) {
    int file = memfd_create("bufsiz", 0);
    dprintf(file, "%zu\n", bufsiz());
    lseek(file, 0, SEEK_SET);
    return file;
}

int open(const char *path, int flags, ...) {
    if (!strncmp(path, "/dev/spidev", 11)) return device = memfd_create("spidev", 0);
    if (!strcmp(path, bufsiz_path)) return open_bufsiz();
    va_list rest;
    va_start(rest, flags);
    int permissions = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, int) : 0;
    va_end(rest);
    return (int)syscall(SYS_openat, AT_FDCWD, path, flags | O_LARGEFILE, permissions);
}

FILE *fopen(const char *path, const char *access) {
    if (!strcmp(path, bufsiz_path)) return fdopen(open_bufsiz(), "r");
    FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen");
    return real(path, access);
}

int open64(const char *path, int flags, ...) __attribute__((alias("open")));
FILE *fopen64(const char *path, const char *access) __attribute__((alias("fopen")));

int close(int file) {
    if (file == device) device = -1;
    return (int)syscall(SYS_close, file);
}

ssize_t write(int file, const void *bytes, size_t count) {
    if (file < 0 || file != device) return syscall(SYS_write, file, bytes, count);
    return transfer(hertz, bytes, count);
}

int ioctl(int file, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    void *argument = va_arg(rest, void *);
    va_end(rest);
    if (file < 0 || file != device) return (int)syscall(SYS_ioctl, file, request, argument);

    const struct spi_ioc_transfer *message = argument;
    switch ((uint32_t)request) {
    case SPI_IOC_RD_MODE: *(uint8_t *)argument = mode; return 0;
    case SPI_IOC_WR_MODE: mode = *(uint8_t *)argument; return 0;
    case SPI_IOC_RD_MODE32: *(uint32_t *)argument = mode; return 0;
    case SPI_IOC_WR_MODE32: mode = (uint8_t)*(uint32_t *)argument; return 0;
    case SPI_IOC_RD_BITS_PER_WORD: *(uint8_t *)argument = word_bits; return 0;
    case SPI_IOC_RD_MAX_SPEED_HZ: *(uint32_t *)argument = hertz; return 0;
    case SPI_IOC_WR_MAX_SPEED_HZ: hertz = *(uint32_t *)argument; return 0;
    case SPI_IOC_MESSAGE(1):
        return transfer(message->speed_hz ? message->speed_hz : hertz,
                        (const uint8_t *)(uintptr_t)message->tx_buf, message->len);
    default: return fail(ENOTTY);
    }
}

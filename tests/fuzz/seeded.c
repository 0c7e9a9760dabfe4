/* Stands in for libFuzzer: gives a target this many random inputs, the same every time. */
#include "input.h"

int main(int count, char **arguments) {
    CHECK_EQUAL(count, 2);
    for (int run = 0; run < atoi(arguments[1]); run++) {
        uint8_t data[400];
        int size = any_between(0, sizeof data);
        for (int i = 0; i < size; i++) data[i] = (uint8_t)any_between(0, 255);
        LLVMFuzzerTestOneInput(data, (size_t)size);
    }
    return 0;
}

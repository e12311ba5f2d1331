/* Receives the calls that -fsanitize-coverage puts into a program, and prints what they saw when
 * the program exits. `judging/coverage.rs` describes that report. */
#define _GNU_SOURCE
#include <link.h>
#include <stdint.h>
#include <stdio.h>

enum { SLOTS = 1 << 14 };
enum { RAN = 1, JUST_BELOW = 2, EQUAL = 4, JUST_ABOVE = 8 };

static struct {
    uintptr_t site;
    unsigned seen;
} table[SLOTS];
/* A table that is half full takes no more sites, so that a search in it stays short. */
static unsigned short used[SLOTS / 2];
static unsigned count;

static void note(void *caller, unsigned seen) {
    uintptr_t site = (uintptr_t)caller;
    unsigned slot = (unsigned)(site / 2 % SLOTS);
    while (table[slot].site != site && table[slot].site != 0) slot = (slot + 1) % SLOTS;
    if (table[slot].site == 0) {
        unsigned place = count;
        if (place >= SLOTS / 2) return;
        table[slot].site = site;
        used[place] = (unsigned short)slot;
        count = place + 1;
    }
    table[slot].seen |= seen;
}

static unsigned relation(int64_t gap) {
    return gap == -1 ? JUST_BELOW : gap == 0 ? EQUAL : gap == 1 ? JUST_ABOVE : RAN;
}

void __sanitizer_cov_trace_pc(void) { note(__builtin_return_address(0), RAN); }

#define COMPARISON(name, bits)                                                 \
    void __sanitizer_cov_trace_##name(uint##bits##_t a, uint##bits##_t b) {    \
        note(__builtin_return_address(0), relation((int##bits##_t)(a - b)));   \
    }
COMPARISON(cmp1, 8)
COMPARISON(cmp2, 16)
COMPARISON(cmp4, 32)
COMPARISON(cmp8, 64)
COMPARISON(const_cmp1, 8)
COMPARISON(const_cmp2, 16)
COMPARISON(const_cmp4, 32)
COMPARISON(const_cmp8, 64)

void __sanitizer_cov_trace_cmpd(double a, double b) {
    note(__builtin_return_address(0), a == b ? EQUAL : RAN);
}

void __sanitizer_cov_trace_cmpf(float a, float b) {
    note(__builtin_return_address(0), a == b ? EQUAL : RAN);
}

/* The arms of a switch are blocks, which are noted already. */
void __sanitizer_cov_trace_switch(uint64_t value, uint64_t *cases) { (void)value, (void)cases; }

/* The first object is the program itself. */
static int take_base(struct dl_phdr_info *object, size_t size, void *base) {
    (void)size;
    *(uintptr_t *)base = object->dlpi_addr;
    return 1;
}

__attribute__((destructor)) static void report(void) {
    static char text[SLOTS / 2 * 24];
    uintptr_t base = 0;
    dl_iterate_phdr(take_base, &base);
    char *end = text;
    for (unsigned place = 0; place < count; place++) {
        /* A return address may belong to the next line, and the byte before it cannot. */
        size_t site = table[used[place]].site - base - 1;
        end += sprintf(end, " %zx:%x", site, table[used[place]].seen);
    }
    dprintf(2, "\njudge-coverage:%s\n", text);
}

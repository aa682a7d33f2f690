# What platform.h offers.

from libc.stdint cimport uint8_t, uint64_t


cdef extern from "platform.h" nogil:
    int count_bits "dawg_count_bits"(uint64_t bits)
    int lowest_bit "dawg_lowest_bit"(uint64_t bits)  # bits must not be 0
    int highest_bit "dawg_highest_bit"(uint64_t bits)  # likewise
    int read_flag "dawg_read_flag"(const int* flag)  # which another thread may set
    bint multiply "dawg_multiply"(uint64_t* product, uint64_t factor)  # false on overflow
    uint64_t read_64 "dawg_read_64"(const uint8_t* data)
    void* allocate_table "dawg_allocate_table"(size_t size)  # give it back with free
    void prefetch "dawg_prefetch"(const void* address)

#include "grade/debugging.hpp"

#include <algorithm>

#include "sandbox/host_memory.hpp"

namespace judge::grade {

Limits widened_for_debugging(Limits limits) {
    const std::uint64_t affordable_bytes = sandbox::host_memory_bytes() / mib / 4 * 3 * mib;
    limits.time *= 10;
    // ASan keeps 256 MiB of freed memory aside, to catch late uses of it.
    limits.memory_bytes = std::max(limits.memory_bytes,
                                   std::min(3 * limits.memory_bytes + 512 * mib, affordable_bytes));
    // Endless recursion must meet the end of its stack, where it is reported, before the end of the
    // memory. ASan watches at most 1 GiB of stack.
    limits.stack_bytes = std::min(limits.memory_bytes / 2, 1024 * mib);
    // The report of the crash counts as output.
    limits.output_bytes += mib;
    limits.compile_time *= 3;
    limits.compile_memory_bytes = std::max(
        limits.compile_memory_bytes, std::min(2 * limits.compile_memory_bytes, affordable_bytes));
    return limits;
}

}  // namespace judge::grade

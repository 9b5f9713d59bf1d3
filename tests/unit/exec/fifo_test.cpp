// When the programs at the two ends of a FIFO see each other's ends.
#include "exec/fifo.hpp"

#include <unistd.h>

#include "base/units.hpp"
#include "support/catch.hpp"
#include "support/folder.hpp"

namespace judge::fixtures {
namespace {

// -1 if it would have to wait, and 0 at the end of the input.
ssize_t read_a_byte(const Fd& reader) {
    char byte = 0;
    return ::read(reader.get(), &byte, 1);
}

TEST_CASE("a FIFO's reader sees the end only once the writer has closed it and we release it") {
    const TestFolder folder;
    exec::Fifo fifo(folder / "fifo");
    exec::Fifo other(folder / "other");
    Fd writer = open_path(fifo.path(), O_WRONLY);  // It does not wait for a reader.
    write_all(writer.get(), "a");
    open_path(fifo.path(), O_RDONLY);
    CHECK_FALSE(fifo.closed_by_a_writer());

    writer.close();
    CHECK_FALSE(other.closed_by_a_writer());
    CHECK(fifo.closed_by_a_writer());
    const Fd reader = open_path(fifo.path(), O_RDONLY | O_NONBLOCK);
    CHECK(read_a_byte(reader) == 1);
    CHECK(read_a_byte(reader) == -1);
    fifo.release();
    CHECK(read_a_byte(reader) == 0);
    CHECK_FALSE(fifo.has_writer());
}

TEST_CASE("a full FIFO takes more once its bytes are dropped") {
    const TestFolder folder;
    const exec::Fifo fifo(folder / "fifo");
    fifo.fill(std::string(4 * mib, 'x'));
    CHECK(fifo.is_full());
    const std::size_t held = fifo.unread_bytes();
    const std::size_t dropped = fifo.discard();
    CHECK(dropped == held - fifo.unread_bytes());
    CHECK_FALSE(fifo.is_full());
}

}  // namespace
}  // namespace judge::fixtures

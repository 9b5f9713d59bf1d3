// Writes one message of each kind to the folder that is named.
#include "base/files.hpp"
#include "sandbox/wire.hpp"

int main(int argc, char** argv) {
    using namespace judge::sandbox;
    if (argc != 2) return 2;
    const judge::Fd folder = judge::open_path(argv[1], O_DIRECTORY);
    for (const WireMessage& message : std::initializer_list<WireMessage>{
             Setup{.cgroup_parents = {"a", "b"}}, Ready{.scratch_path = "s"},
             Mounts{{{"a", "b", true}}}, OpenScratch{}, Scratch{}, Command{{"a", "b"}, {"c=d"}},
             RunResult{.host_limit = "-v"}, Cancel{}, AskActivity{}, ActivityReply{}, NextLap{},
             Lap{}, StartForkServer{}, ForkServerReply{"why"}, Failure{"why"}}) {
        judge::write_file_at(folder.get(), std::to_string(message.index()), encode(message));
    }
}

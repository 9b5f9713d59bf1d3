// Which tests of a plain folder are samples.
#include "package/plain/samples.hpp"

#include "support/catch.hpp"

namespace judge::package {
namespace {

TEST_CASE("a test is a sample only if its name says that and no more", "[plain]") {
    for (const char* name :
         {"sample1", "Example", "sample-01", "samples/3", "tests/example_2", "sampleInput1",
          "sum.sample.1", "00_sample_00", "sample1a", "examples/big"})
        CHECK(is_named_as_sample(name, "sum"));
    for (const char* name :
         {"1", "counterexample", "counter_example", "not_sample", "sample_big_random", "resample",
          "secret/sample1", "hidden-example", "sample_example"})
        CHECK_FALSE(is_named_as_sample(name, "sum"));
}

TEST_CASE("a problem's own name makes no test a sample", "[plain]") {
    CHECK_FALSE(is_named_as_sample("blood-samples-1", "blood-samples"));
    CHECK_FALSE(is_named_as_sample("samples1", "samples"));
    CHECK(is_named_as_sample("sample1", "blood-samples"));
}

}  // namespace
}  // namespace judge::package

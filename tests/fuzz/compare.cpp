// The default comparison, against a naive one. The bytes are: the options, the answer, `|`, and the
// output.
#include "base/encoding.hpp"
#include "check/excerpt.hpp"
#include "fuzzer.hpp"
#include "support/naive_compare.hpp"

void fuzz(std::string_view bytes) {
    using namespace judge::check;
    const unsigned flags = take_byte(bytes);
    CompareOptions options{.case_sensitive = (flags & 1U) != 0,
                           .space_change_sensitive = (flags & 2U) != 0};
    if ((flags & 4U) != 0) options.absolute_tolerance = 1e-3;
    if ((flags & 8U) != 0) options.relative_tolerance = 1e-2;
    const std::string answer(take_part(bytes, "|"));
    const std::string output(bytes);

    const auto difference = compare(answer, output, options);
    const auto expected = naive_compare(answer, output, options);
    require(difference.has_value() == expected.has_value(), "the verdict is the naive one's");
    if (!difference) return;
    require(Offsets(difference->answer_offset, difference->output_offset) == *expected,
            "the difference is where the naive one finds it");
    judge::Excerpts excerpts;
    show_fault(answer, output, {difference->answer_offset, difference->output_offset}, excerpts);
    const std::string shown = difference->message + excerpts.output.text + excerpts.answer.text;
    require(judge::escape_text(shown) == shown, "what is shown is safe text");
}

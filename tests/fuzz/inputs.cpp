// Learning the shape of inputs, which `|` separates, and then editing and shrinking one.
#include "fuzzer.hpp"
#include "verify/strength/inputs/random_edits.hpp"
#include "verify/strength/inputs/shrinking.hpp"

void fuzz(std::string_view bytes) {
    using namespace judge;
    using namespace judge::verify;
    // Instrumented, the search for a grammar takes a second on longer texts that have none.
    const Strings texts = split(std::string(bytes.substr(0, 48)) + "|", '|');
    const Corpus corpus = make_corpus({texts.begin(), texts.end()}, {});
    for (std::size_t index = 0; index < texts.size(); ++index)
        require(corpus.format.grammar.print(corpus.documents[index]) == texts[index],
                "an input prints as it was");

    Random random(bytes.size(), 0);
    const auto document = edited(corpus.documents.front(), Scale::small, corpus, random);
    const Bytes input(corpus.format.grammar.print(document.value_or(corpus.documents.front())));
    if (input.view().size() > 1000) return;
    const Bytes small = shrink_input(
        input, corpus.format, [&random](const Bytes&) { return random.one_in(3); }, 10,
        [] { return false; });
    require(small.view().size() <= input.view().size(), "shrinking never lengthens");
}

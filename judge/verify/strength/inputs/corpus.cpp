#include "verify/strength/inputs/corpus.hpp"

#include <algorithm>
#include <numeric>

#include "base/units.hpp"

namespace judge::verify {

std::vector<std::size_t> choose_examples(const std::vector<std::uint64_t>& sizes) {
    constexpr std::uint64_t most_small_bytes = 512 * kib;
    constexpr std::uint64_t most_large_bytes = 8 * mib;
    constexpr std::size_t most_large = 2;
    std::vector<std::size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&sizes](std::size_t index) { return sizes[index]; });
    std::size_t small = 0;
    for (std::uint64_t bytes = 0; small < order.size(); ++small) {
        bytes += sizes[order[small]];
        if (small > 0 && bytes > most_small_bytes) break;
    }
    std::vector<std::size_t> large;
    std::uint64_t bytes = 0;
    for (std::size_t place = order.size(); place-- > small && large.size() < most_large;) {
        if (bytes + sizes[order[place]] > most_large_bytes) continue;
        bytes += sizes[order[place]];
        large.push_back(order[place]);
    }
    order.resize(small);
    order.insert(order.end(), large.rbegin(), large.rend());
    return order;
}

Corpus make_corpus(const std::vector<Bytes>& inputs, const std::set<Number>& numbers) {
    constexpr std::uint64_t most_small_bytes = 4 * kib;
    std::vector<std::string_view> texts;
    std::ranges::transform(inputs, std::back_inserter(texts), &Bytes::view);
    const Grammar grammar = infer_grammar(texts);
    Corpus corpus;
    for (const Bytes& input : inputs) {
        corpus.documents.push_back(grammar.parse(input.view()).value());
        if (input.view().size() <= most_small_bytes) corpus.small = corpus.documents.size();
    }
    corpus.format = infer_format(grammar, corpus.documents);
    std::set<Number> dictionary{-1, 0, 1, 2};
    for (const Number number : numbers) {
        // A limit may be exclusive.
        if (number < 1e19L) dictionary.insert({number, -number, number - 1, 1 - number});
    }
    corpus.dictionary.assign(dictionary.begin(), dictionary.end());
    return corpus;
}

}  // namespace judge::verify

// Random changes to an input, of the kinds that find mistakes: numbers moved to their bounds, and
// parts repeated, dropped, reordered or made equal.
#pragma once

#include "verify/strength/inputs/corpus.hpp"
#include "verify/strength/inputs/random.hpp"

namespace judge::verify {

/// Most mistakes show on a handful of items. The rest need the greatest sizes, which are slow.
enum class Scale { small, large };

/// Brings every count to that scale. These give nothing if the change is impossible.
std::optional<Document> rescaled(Document document, Scale scale, const Corpus& corpus,
                                 Random& random);
/// The result may be invalid, or the same as before.
std::optional<Document> edited(Document document, Scale scale, const Corpus& corpus,
                               Random& random);

}  // namespace judge::verify

// Arithmetic on scores, whose shares, such as 100 / 3, neither add up nor print exactly.
#pragma once

#include <algorithm>
#include <cmath>

namespace judge::grade {

inline bool exceeds(double score, double most) {
    return score > most + 1e-6 * std::max(1.0, std::abs(most));
}

/// Rounds away the error of adding shares.
inline double tidy_score(double score) {
    return std::abs(score) < 1e6 ? std::round(score * 1e9) / 1e9 : score;
}

}  // namespace judge::grade

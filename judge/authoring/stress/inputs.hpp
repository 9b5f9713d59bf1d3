// Where `judge stress` gets its inputs: from generators, or else by editing the problem's tests.
#pragma once

#include "authoring/stress/stress.hpp"

namespace judge::authoring {

/// Safe across threads. An input depends only on the seed and its draw.
class StressInputs {
public:
    virtual ~StressInputs() = default;

    /// As StressPlan has them.
    virtual std::optional<Draw> draw(const Ramp& ramp, std::uint64_t step) const = 0;
    virtual bool is_random() const = 0;
    /// The generator's name and arguments. Empty for an edited test.
    virtual Strings command_of(const Draw& draw) const = 0;
    /// Nothing if no edit was valid. Throws a JudgeError if a generator fails.
    virtual std::optional<Bytes> make(const Draw& draw) = 0;
};

/// With no recipes, the tests are made first. Throws an InputError if they cannot be validated.
std::unique_ptr<StressInputs> make_stress_inputs(const Problem& problem,
                                                 const std::vector<StressRecipe>& recipes,
                                                 const Source& source, const StressOptions& options,
                                                 grade::Context& context);

}  // namespace judge::authoring

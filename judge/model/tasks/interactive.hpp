// The submission talks with the jury's interactor. Any checkers then check the file that the
// interactor wrote.
#pragma once

#include <span>

#include "model/source.hpp"
#include "model/tasks/traits.hpp"

namespace judge {

struct InteractiveTask {
    static constexpr TaskTraits traits{.name = "interactive",
                                       .judged_by = "the interactor",
                                       .has_model_outputs = false,
                                       .has_dialogue = true};

    Source interactor;

    static Strings settings() { return {"interactive"}; }
    std::span<Source> programs() { return {&interactor, 1}; }
    std::span<const Source> programs() const { return {&interactor, 1}; }
};

}  // namespace judge

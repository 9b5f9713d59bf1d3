// What code outside a task type's own files may ask about it.
#pragma once

namespace judge {

struct TaskTraits {
    const char* name;
    /// What messages call the program that first judges a submission.
    const char* judged_by;
    /// The submission turns an input into an output, which the answer is a model of. Otherwise a
    /// test's files are private settings for a program of the jury's, which judges as it runs.
    bool has_model_outputs;
    /// The submission and that program talk to each other, and `execute` can record it.
    bool has_dialogue = false;
    /// Contestants hand in their outputs, and no program.
    bool takes_answers = false;
    /// The submission is functions, which a driver of ours loads and has tested.
    bool has_driver = false;
    /// One process of the submission serves test after test.
    bool shares_a_process = false;
};

}  // namespace judge

#include "service/storage/description.hpp"

#include <nlohmann/json.hpp>

namespace judge::service {

Json limits_json(const Problem& problem) {
    const Limits& limits = problem.limits;
    return {{"time_ms", problem.time_rule ? Json() : json_number(to_milliseconds(limits.time))},
            {"memory_kib", limits.memory_bytes / kib},
            {"output_kib", limits.output_bytes / kib}};
}

Json samples_json(const package::Presentation& presentation) {
    const auto text = [](const std::optional<Bytes>& bytes) {
        return bytes ? Json(bytes->view()) : Json();
    };
    Json samples = Json::array();
    for (const package::Sample& sample : presentation.samples) {
        samples.push_back({{"name", sample.name},
                           {"input", text(sample.input)},
                           {"answer", text(sample.answer)}});
        if (sample.interaction) samples.back()["interaction"] = text(sample.interaction);
    }
    return samples;
}

}  // namespace judge::service

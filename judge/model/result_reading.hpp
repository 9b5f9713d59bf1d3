// Reads back the documents that the commands wrote. Fields that a document lacks keep their
// defaults and unknown ones are passed over, so that results outlive the version that wrote them.
#pragma once

#include "model/json_value.hpp"
#include "model/results.hpp"

namespace judge {

/// Each throws an InputError for a document of another kind, or of a later schema.
Status status_of(const JsonValue& value);
Verdict read_verdict(const JsonValue& document);
/// A verdict, or a line of a batch's results.
Submission read_submission(const JsonValue& document);
/// A submission as the service gives it, alone or in its list. It must have been graded.
bool is_service_reply(const JsonValue& document);
Submission read_service_reply(const JsonValue& reply);
Verification read_verification(const JsonValue& document);

}  // namespace judge

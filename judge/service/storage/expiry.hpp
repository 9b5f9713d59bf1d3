// `--keep-days`: deletes finished work once it is old enough.
#pragma once

#include "service/storage/submission_store.hpp"

namespace judge::service {

/// Returns once a stop is requested.
void keep_removing_expired(SubmissionStore& submissions, double days);

}  // namespace judge::service

// The operator's page. live.js says how its scripts fit together.
#pragma once

#include <string>

namespace judge::service {

/// The whole HTML. It holds no data, so anyone may have it.
std::string live_page();

}  // namespace judge::service

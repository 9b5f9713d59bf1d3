#include "sandbox/wire.hpp"

#include <cstring>
#include <type_traits>

#include "base/error.hpp"

namespace judge::sandbox {
namespace {

template <typename Value>
concept Plain = std::is_integral_v<Value> || std::is_same_v<Value, Duration>;

template <typename Value>
concept List = requires(Value& list) { list.emplace_back(); };

class Encoder {
public:
    void operator()(auto&... values) { (put(values), ...); }
    std::string bytes;

private:
    template <typename Value>
    void put(Value& value) {
        if constexpr (Plain<Value> || std::is_enum_v<Value>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            put_size(value.size());
            bytes += value;
        } else if constexpr (List<Value>) {
            put_size(value.size());
            for (auto& item : value) put(item);
        } else if constexpr (!std::is_empty_v<Value>) {
            value.fields(*this);
        }
    }
    void put_size(std::uint64_t size) { put(size); }
};

class Decoder {
public:
    explicit Decoder(std::string_view bytes) : rest_(bytes) {}
    void operator()(auto&... values) { (get(values), ...); }

    template <std::size_t index = 0>
    WireMessage message(std::size_t kind) {
        if constexpr (index < std::variant_size_v<WireMessage>) {
            if (kind != index) return message<index + 1>(kind);
            std::variant_alternative_t<index, WireMessage> body;
            get(body);
            if (rest_.empty()) return body;
        }
        malformed();
    }

private:
    [[noreturn]] static void malformed() { throw JudgeError("a sandbox message is malformed"); }

    std::string_view take(std::uint64_t size) {
        if (size > rest_.size()) malformed();
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    template <typename Value>
    Value get_choice(Value last) {
        const auto choice = static_cast<std::uint8_t>(take(1)[0]);
        if (choice > static_cast<std::uint8_t>(last)) malformed();
        return static_cast<Value>(choice);
    }

    std::uint64_t get_size() {
        std::uint64_t size = 0;
        get(size);
        return size;
    }

    template <typename Value>
    void get(Value& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            value = get_choice(true);
        } else if constexpr (std::is_enum_v<Value>) {
            value = get_choice(Value::last);
        } else if constexpr (Plain<Value>) {
            std::memcpy(static_cast<void*>(&value), take(sizeof value).data(), sizeof value);
        } else if constexpr (std::is_same_v<Value, std::string>) {
            value = take(get_size());
        } else if constexpr (List<Value>) {
            for (std::uint64_t left = get_size(); left > 0; --left) get(value.emplace_back());
        } else if constexpr (!std::is_empty_v<Value>) {
            value.fields(*this);
        }
    }

    std::string_view rest_;
};

}  // namespace

std::string encode(WireMessage message) {
    Encoder encoder;
    auto kind = static_cast<std::uint8_t>(message.index());
    std::visit([&](auto& body) { encoder(kind, body); }, message);
    return std::move(encoder.bytes);
}

WireMessage decode(std::string_view bytes) {
    Decoder decoder(bytes);
    std::uint8_t kind = 0;
    decoder(kind);
    return decoder.message(kind);
}

}  // namespace judge::sandbox

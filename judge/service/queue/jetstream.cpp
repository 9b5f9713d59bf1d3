#include "service/queue/jetstream.hpp"

#include <nats/nats.h>

#include <utility>

#include "base/error.hpp"

namespace judge::service {
namespace {

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

void check(natsStatus status, const char* operation) {
    if (status == NATS_OK) return;
    // The library's longer text can quote the address, and the password in it.
    throw JudgeError(std::string("cannot ") + operation + ": " + ::natsStatus_GetText(status));
}

std::int64_t nanoseconds(Duration time) {
    return std::chrono::nanoseconds(time).count();
}

const char* setting(const char* variable) {
    const char* value = std::getenv(variable);
    return value != nullptr && *value != '\0' ? value : nullptr;
}

Owned<natsOptions> options_for(const Strings& addresses) {
    natsOptions* options = nullptr;
    const auto set = [](natsStatus status) { check(status, "set up the connection to NATS"); };
    set(::natsOptions_Create(&options));
    Owned<natsOptions> owned(options, ::natsOptions_Destroy);
    std::vector<const char*> servers;
    for (const std::string& address : addresses) servers.push_back(address.c_str());
    set(::natsOptions_SetServers(options, servers.data(), static_cast<int>(servers.size())));
    set(::natsOptions_SetMaxReconnect(options, -1));
    set(::natsOptions_SetReconnectWait(options, 250));
    set(::natsOptions_SetPingInterval(options, 5000));
    set(::natsOptions_SetSendAsap(options, true));
    // The default handler prints to stderr. Whatever matters also fails some call.
    set(::natsOptions_SetErrorHandler(
        options, [](natsConnection*, natsSubscription*, natsStatus, void*) {}, nullptr));
    if (addresses.front().starts_with("tls://")) set(::natsOptions_SetSecure(options, true));
    if (const char* file = setting("NATS_CA"))
        set(::natsOptions_LoadCATrustedCertificates(options, file));
    if (const char* file = setting("NATS_CREDS"))
        set(::natsOptions_SetUserCredentialsFromFiles(options, file, nullptr));
    if (const char* user = setting("NATS_USER"))
        set(::natsOptions_SetUserInfo(options, user, setting("NATS_PASSWORD")));
    return owned;
}

}  // namespace

struct JetStream::Link {
    Owned<natsConnection> connection{nullptr, ::natsConnection_Destroy};
    Owned<jsCtx> context{nullptr, ::jsCtx_Destroy};
};

struct JetStream::Subscription::Handle {
    std::shared_ptr<Link> link;
    Owned<natsSubscription> subscription{nullptr, ::natsSubscription_Destroy};
};

struct Delivery::Message {
    /// A message is acknowledged through its subscription.
    std::shared_ptr<const void> subscription;
    Owned<natsMsg> message;
};

Strings queue_addresses(const Strings& given) {
    const auto is_address = [](std::string_view text) {
        return text.starts_with("nats://") || text.starts_with("tls://");
    };
    Strings addresses;
    for (const std::string& text : given) {
        Strings parts;
        for (const std::string& part : split(text + ",", ',')) {
            // A password may hold a comma too.
            const bool is_in_password = !parts.empty() && !is_address(trim(part)) &&
                                        text.find('@', join(parts, ",").size()) != text.npos;
            is_in_password ? void(parts.back() += "," + part) : parts.push_back(part);
        }
        for (const std::string& part : parts) {
            if (!trim(part).empty()) addresses.emplace_back(trim(part));
        }
        if (addresses.empty()) addresses.push_back(text);
    }
    for (const std::string& address : addresses) {
        if (!is_address(address) || address.ends_with("//"))
            throw InputError("--queue", "is not an address of NATS",
                             "Give nats://HOST:PORT or tls://HOST:PORT, or several with commas");
        if (address.front() != addresses.front().front())
            throw InputError("--queue", "has addresses with and without TLS", "Use one scheme");
    }
    return addresses;
}

std::string Delivery::text() const {
    natsMsg* message = message_->message.get();
    return {::natsMsg_GetData(message), static_cast<std::size_t>(::natsMsg_GetDataLength(message))};
}

std::uint64_t Delivery::count() const {
    jsMsgMetaData* data = nullptr;
    if (::natsMsg_GetMetaData(&data, message_->message.get()) != NATS_OK) return 1;
    return Owned<jsMsgMetaData>(data, ::jsMsgMetaData_Destroy)->NumDelivered;
}

void Delivery::keep_alive() const {
    ::natsMsg_InProgress(message_->message.get(), nullptr);
}

void Delivery::acknowledge() const {
    ::natsMsg_Ack(message_->message.get(), nullptr);
}

void Delivery::give_back(Duration delay) const {
    ::natsMsg_NakWithDelay(message_->message.get(), nanoseconds(delay) / 1'000'000, nullptr);
}

JetStream::JetStream(const Strings& addresses, std::string name)
    : name_(std::move(name)), link_(std::make_shared<Link>()) {
    natsConnection* connection = nullptr;
    check(::natsConnection_Connect(&connection, options_for(addresses).get()), "connect to NATS");
    link_->connection.reset(connection);
    jsOptions options;
    ::jsOptions_Init(&options);
    options.Wait = 3000;
    jsCtx* context = nullptr;
    check(::natsConnection_JetStream(&context, connection, &options), "use JetStream");
    link_->context.reset(context);
}

void JetStream::set_up(const Strings& languages) const {
    const std::string name = stream();
    const std::string all = subject("*");
    const char* subjects = all.c_str();
    jsStreamConfig config;
    ::jsStreamConfig_Init(&config);
    config.Name = name.c_str();
    config.Subjects = &subjects;
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.Storage = js_FileStorage;
    // One that is there is left as it is, since its keeper may have given it replicas.
    jsStreamInfo* existing = nullptr;
    if (::js_GetStreamInfo(&existing, link_->context.get(), name.c_str(), nullptr, nullptr) !=
        NATS_OK)
        check(::js_AddStream(nullptr, link_->context.get(), &config, nullptr, nullptr),
              "make a stream (was nats-server started with -js?)");
    ::jsStreamInfo_Destroy(existing);

    for (const std::string& language : languages) {
        const std::string filter = subject(language);
        jsConsumerConfig consumer;
        ::jsConsumerConfig_Init(&consumer);
        consumer.Durable = language.c_str();
        consumer.FilterSubject = filter.c_str();
        consumer.AckPolicy = js_AckExplicit;
        consumer.AckWait = nanoseconds(redelivery_time);
        consumer.MaxAckPending = 100'000;
        jsConsumerInfo* found = nullptr;
        if (::js_GetConsumerInfo(&found, link_->context.get(), name.c_str(), language.c_str(),
                                 nullptr, nullptr) != NATS_OK)
            check(::js_AddConsumer(nullptr, link_->context.get(), name.c_str(), &consumer, nullptr,
                                   nullptr),
                  "make a consumer");
        ::jsConsumerInfo_Destroy(found);
    }
}

void JetStream::publish(const std::string& language, const std::string& text,
                        const std::string& id) const {
    jsPubOptions options;
    ::jsPubOptions_Init(&options);
    options.MsgId = id.c_str();
    check(::js_Publish(nullptr, link_->context.get(), subject(language).c_str(), text.data(),
                       static_cast<int>(text.size()), &options, nullptr),
          "publish a job");
}

std::uint64_t JetStream::jobs_in(const std::string& language) const {
    jsConsumerInfo* info = nullptr;
    check(::js_GetConsumerInfo(&info, link_->context.get(), stream().c_str(), language.c_str(),
                               nullptr, nullptr),
          "ask NATS about the queue");
    const Owned<jsConsumerInfo> owned(info, ::jsConsumerInfo_Destroy);
    return info->NumPending + static_cast<std::uint64_t>(info->NumAckPending);
}

bool JetStream::is_closed() const {
    return ::natsConnection_IsClosed(link_->connection.get());
}

JetStream::Subscription::Subscription(const JetStream& queue, const std::string& language)
    : handle_(std::make_shared<Handle>()) {
    const std::string stream = queue.stream();
    jsSubOptions options;
    ::jsSubOptions_Init(&options);
    options.Stream = stream.c_str();
    options.Consumer = language.c_str();
    natsSubscription* subscription = nullptr;
    check(::js_PullSubscribe(&subscription, queue.link_->context.get(),
                             queue.subject(language).c_str(), language.c_str(), nullptr, &options,
                             nullptr),
          "find the server's queue on NATS (is the server running, with this same --queue?)");
    handle_->link = queue.link_;
    handle_->subscription.reset(subscription);
}

std::optional<Delivery> JetStream::Subscription::fetch(Duration patience) const {
    natsMsgList list{};
    const natsStatus status = ::natsSubscription_Fetch(&list, handle_->subscription.get(), 1,
                                                       nanoseconds(patience) / 1'000'000, nullptr);
    if (status == NATS_TIMEOUT) return std::nullopt;
    check(status, "fetch a job");
    std::optional<Delivery> delivery;
    if (list.Count > 0) {
        delivery.emplace(std::make_shared<Delivery::Message>(
            Delivery::Message{handle_, {std::exchange(*list.Msgs, nullptr), ::natsMsg_Destroy}}));
    }
    ::natsMsgList_Destroy(&list);
    return delivery;
}

}  // namespace judge::service

#include "document/packed_json.h"

#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

constexpr std::size_t deepestNesting = 64;
constexpr std::size_t leastPackedPoints = 4;

void packIfLine(Json& list) {
    const auto isPair = [](const Json& item) {
        return item.is_array() && item.size() == 2 && item[0].is_number() && item[1].is_number();
    };
    if (list.size() >= leastPackedPoints && std::all_of(list.begin(), list.end(), isPair)) {
        Polyline points;
        points.reserve(list.size());
        for (const Json& item : list) {
            points.push_back({item[0].get<double>(), item[1].get<double>()});
        }
        list = packed(points);
    }
}

/// The library's own parser can be given a callback, but then takes quadratic time over a long
/// list.
class TreeBuilder : public Json::json_sax_t {
public:
    TreeBuilder(Json& root, bool packsLines) : root_(root), packsLines_(packsLines) {}

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override {
        return add(value);
    }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*count*/) override { return open(Json::object()); }
    bool start_array(std::size_t /*count*/) override { return open(Json::array()); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        open_.back().name = std::move(name);
        return true;
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& error) override {
        throw std::invalid_argument(error.what());
    }

private:
    struct Open {
        Json value;
        std::string name; ///< In an object, that of the member which comes next.
    };

    bool add(Json value) {
        if (open_.empty()) {
            root_ = std::move(value);
        } else if (auto& [parent, name] = open_.back(); parent.is_array()) {
            parent.push_back(std::move(value));
        } else {
            if (packsLines_ && name == "points" && value.is_array()) {
                packIfLine(value);
            }
            parent[name] = std::move(value);
        }
        return true;
    }

    bool open(Json empty) {
        if (open_.size() > deepestNesting) {
            throw NestsTooDeeply();
        }
        open_.push_back({std::move(empty)});
        return true;
    }

    bool close() {
        Json value = std::move(open_.back().value);
        open_.pop_back();
        return add(std::move(value));
    }

    Json& root_;
    bool packsLines_;
    std::vector<Open> open_;
};

} // namespace

Json packed(const Polyline& points) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(points.data());
    return Json::binary({first, first + points.size() * sizeof(Point)});
}

Polyline unpacked(const Json& json) {
    const Json::binary_t& bytes = json.get_binary();
    Polyline points(bytes.size() / sizeof(Point));
    std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(points.data()));
    return points;
}

Json parseJson(std::istream& stream, bool packsLines) {
    Json root;
    TreeBuilder builder(root, packsLines);
    Json::sax_parse(stream, &builder);
    return root;
}

} // namespace thalweg

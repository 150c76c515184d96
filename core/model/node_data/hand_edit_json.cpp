#include "node_data/hand_edit_json.h"

#include "base/error.h"
#include "base/text.h"
#include "document/packed_json.h"
#include "node_data/geometry_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace thalweg {
namespace {

template <typename Owner, typename Value>
struct EditField {
    constexpr EditField(const char* key, Value Owner::* pointer) : name(key), member(pointer) {}

    const char* name;
    Value Owner::* member;
};

template <typename Owner>
constexpr auto fields = std::tuple();

template <>
constexpr auto fields<Anchor> =
    std::tuple(EditField("reach", &Anchor::reach), EditField("point", &Anchor::point),
               EditField("heading", &Anchor::heading), EditField("along", &Anchor::along),
               EditField("length", &Anchor::length));
template <>
constexpr auto fields<BankOffsetDab> =
    std::tuple(EditField("at", &BankOffsetDab::at), EditField("kind", &BankOffsetDab::kind),
               EditField("radius", &BankOffsetDab::radius),
               EditField("amount", &BankOffsetDab::amount));
template <>
constexpr auto fields<DrawReach> =
    std::tuple(EditField("points", &DrawReach::points), EditField("from", &DrawReach::from),
               EditField("to", &DrawReach::to), EditField("discharge", &DrawReach::discharge),
               EditField("width", &DrawReach::width), EditField("smooth", &DrawReach::isSmooth));
template <>
constexpr auto fields<MovePoints> =
    std::tuple(EditField("points", &MovePoints::points), EditField("shift", &MovePoints::shift),
               EditField("radius", &MovePoints::radius), EditField("onto", &MovePoints::onto));
template <>
constexpr auto fields<InsertPoint> = std::tuple(EditField("at", &InsertPoint::at));
template <>
constexpr auto fields<DeletePoints> = std::tuple(EditField("points", &DeletePoints::points));
template <>
constexpr auto fields<SplitReach> = std::tuple(EditField("at", &SplitReach::at));
template <>
constexpr auto fields<JoinReaches> =
    std::tuple(EditField("first", &JoinReaches::first), EditField("second", &JoinReaches::second));
template <>
constexpr auto fields<ReverseReaches> = std::tuple(EditField("reaches", &ReverseReaches::reaches));
template <>
constexpr auto fields<DeleteReaches> = std::tuple(EditField("reaches", &DeleteReaches::reaches));
template <>
constexpr auto fields<DescribeReaches> = std::tuple(
    EditField("reaches", &DescribeReaches::reaches), EditField("name", &DescribeReaches::title),
    EditField("width", &DescribeReaches::width), EditField("depth", &DescribeReaches::depth),
    EditField("culvert", &DescribeReaches::culvert),
    EditField("aqueduct", &DescribeReaches::aqueduct),
    EditField("roughness", &DescribeReaches::roughness), EditField("bed", &DescribeReaches::bed),
    EditField("naturalness", &DescribeReaches::naturalness),
    EditField("channel", &DescribeReaches::channel), EditField("banks", &DescribeReaches::banks));
template <bool IsAqueduct>
constexpr auto fields<MakeConduit<IsAqueduct>> =
    std::tuple(EditField("from", &MakeConduit<IsAqueduct>::from),
               EditField("to", &MakeConduit<IsAqueduct>::to));
template <StructureKind Kind>
constexpr auto fields<AddStructure<Kind>> = std::tuple(
    EditField("at", &AddStructure<Kind>::at), EditField("height", &AddStructure<Kind>::height));
template <>
constexpr auto fields<DeleteStructure> = std::tuple(EditField("at", &DeleteStructure::at));
template <>
constexpr auto fields<Reroute> =
    std::tuple(EditField("reach", &Reroute::reach), EditField("points", &Reroute::points));
template <>
constexpr auto fields<FloodArea> =
    std::tuple(EditField("at", &FloodArea::at), EditField("rings", &FloodArea::rings),
               EditField("level", &FloodArea::level), EditField("sea", &FloodArea::isSea),
               EditField("dam", &FloodArea::dam));
template <>
constexpr auto fields<DescribeLake> =
    std::tuple(EditField("at", &DescribeLake::at), EditField("name", &DescribeLake::title),
               EditField("level", &DescribeLake::level),
               EditField("clear_level", &DescribeLake::clearsLevel),
               EditField("depth", &DescribeLake::depth), EditField("sea", &DescribeLake::sea));
template <>
constexpr auto fields<AddBankOffsets> = std::tuple(EditField("dabs", &AddBankOffsets::dabs));
template <>
constexpr auto fields<ResetBanks> = std::tuple(EditField("reaches", &ResetBanks::reaches));
template <>
constexpr auto fields<SlideJunction> =
    std::tuple(EditField("upper", &SlideJunction::upper), EditField("lower", &SlideJunction::lower),
               EditField("to", &SlideJunction::to), EditField("radius", &SlideJunction::radius));
template <>
constexpr auto fields<DetachEnd> =
    std::tuple(EditField("end", &DetachEnd::end), EditField("gap", &DetachEnd::gap));
template <>
constexpr auto fields<RoundCorner> =
    std::tuple(EditField("end", &RoundCorner::end), EditField("left", &RoundCorner::isLeft),
               EditField("widths", &RoundCorner::widths));
template <>
constexpr auto fields<DrawArea> =
    std::tuple(EditField("shore", &DrawArea::shore), EditField("island", &DrawArea::isIsland));
template <>
constexpr auto fields<DeleteShore> = std::tuple(EditField("at", &DeleteShore::at));
template <>
constexpr auto fields<DragShore> =
    std::tuple(EditField("from", &DragShore::from), EditField("to", &DragShore::to),
               EditField("radius", &DragShore::radius));
template <>
constexpr auto fields<BrushShores> =
    std::tuple(EditField("path", &BrushShores::path), EditField("radius", &BrushShores::radius),
               EditField("smooth", &BrushShores::smooths));

template <>
constexpr auto fields<SetTangent> =
    std::tuple(EditField("at", &SetTangent::at), EditField("behind", &SetTangent::behind),
               EditField("ahead", &SetTangent::ahead));
template <>
constexpr auto fields<SimplifyReaches> =
    std::tuple(EditField("reaches", &SimplifyReaches::reaches),
               EditField("tolerance", &SimplifyReaches::tolerance));
template <>
constexpr auto fields<LabelParts> =
    std::tuple(EditField("reaches", &LabelParts::reaches), EditField("lakes", &LabelParts::areas),
               EditField("structures", &LabelParts::structures),
               EditField("name", &LabelParts::title), EditField("hidden", &LabelParts::isHidden),
               EditField("locked", &LabelParts::isLocked));
template <>
constexpr auto fields<MoveParts> =
    std::tuple(EditField("reaches", &MoveParts::reaches), EditField("lakes", &MoveParts::areas),
               EditField("pivot", &MoveParts::pivot), EditField("shift", &MoveParts::shift),
               EditField("turn", &MoveParts::turn));
template <>
constexpr auto fields<PasteParts> =
    std::tuple(EditField("reaches", &PasteParts::reaches), EditField("areas", &PasteParts::areas),
               EditField("structures", &PasteParts::structures));

template <typename Value>
concept IsOptional = requires(Value value) { value.has_value(); };
template <typename Value>
concept IsList = requires(Value value) { value.emplace_back(); };
template <typename Value>
concept HasFields = std::tuple_size_v<decltype(fields<Value>)> > 0;

template <typename Value>
Json toJson(const Value& value) {
    if constexpr (std::is_same_v<Value, Point>) {
        return pointToJson(value);
    } else if constexpr (std::is_same_v<Value, BankOffsetKind>) {
        return nameOf(value);
    } else if constexpr (std::is_same_v<Value, Reach>) {
        return reachToJson(value);
    } else if constexpr (std::is_same_v<Value, WaterArea>) {
        return areaToJson(value);
    } else if constexpr (std::is_same_v<Value, Structure>) {
        return structureToJson(value);
    } else if constexpr (IsOptional<Value>) {
        return value ? toJson(*value) : Json();
    } else if constexpr (IsList<Value>) {
        Json list = Json::array();
        for (const auto& item : value) {
            list.push_back(toJson(item));
        }
        return list;
    } else if constexpr (HasFields<Value>) {
        Json object;
        std::apply(
            [&](auto... field) { ((object[field.name] = toJson(value.*field.member)), ...); },
            fields<Value>);
        return object;
    } else {
        return value;
    }
}

class Reader {
public:
    explicit Reader(const RiverNetwork* network) : network_(network) {}

    template <typename Value>
    void read(const Json& json, Value& value) const {
        if constexpr (IsList<Value>) {
            const Json list = json.is_binary() ? pointsToJson(unpacked(json)) : json;
            for (const Json& item : list.get_ref<const Json::array_t&>()) {
                read(item, value.emplace_back());
            }
        } else if constexpr (HasFields<Value>) {
            readFields(json, value);
        } else {
            value = json.get<Value>();
        }
    }

    template <typename Value>
    void read(const Json& json, std::optional<Value>& value) const {
        if (!json.is_null()) {
            read(json, value.emplace());
        }
    }

    static void read(const Json& json, int& number) { number = wholeFromJson(json); }
    static void read(const Json& json, Point& point) { point = pointFromJson(json); }
    static void read(const Json& json, Reach& reach) { reach = reachFromJson(json); }
    static void read(const Json& json, WaterArea& area) { area = areaFromJson(json); }
    static void read(const Json& json, Structure& structure) {
        structure = structureFromJson(json);
    }
    static void read(const Json& json, BankOffsetKind& kind) {
        kind = bankOffsetKindNamed(json.get<std::string>());
    }

    void read(const Json& json, Anchor& anchor) const {
        if (json.is_array() && network_ != nullptr) {
            anchor = anchorNearest(*network_, pointFromJson(json));
        } else {
            readFields(json, anchor);
            anchor.length = std::max(anchor.length, 0.0);
        }
    }

private:
    template <typename Value>
    void readFields(const Json& json, Value& value) const {
        std::vector<std::string> names;
        const auto readField = [&](auto field) {
            names.emplace_back(field.name);
            auto& member = value.*field.member;
            using Member = std::remove_cvref_t<decltype(member)>;
            if (json.contains(field.name) ||
                !(IsOptional<Member> || std::is_same_v<Member, bool>)) {
                read(json.at(field.name), member);
            }
        };
        std::apply([&](auto... field) { (readField(field), ...); }, fields<Value>);
        requireKnownFields(json, names);
    }

    const RiverNetwork* network_;
};

template <std::size_t... Index>
std::vector<HandEdit> oneOfEach(std::index_sequence<Index...>) {
    return {HandEdit(std::in_place_index<Index>)...};
}

} // namespace

void requireKnownFields(const Json& json, const std::vector<std::string>& names) {
    for (const auto& item : json.items()) {
        if (item.key() != "edit" && std::ranges::count(names, item.key()) == 0) {
            throw Error("An edit has an unknown field \"{}\". It takes {}.", printable(item.key()),
                        joined(names));
        }
    }
}

Json handEditToJson(const HandEdit& edit) {
    Json json{{"edit", nameOf(edit)}};
    json.update(std::visit([](const auto& each) { return toJson(each); }, edit));
    return json;
}

HandEdit handEditFromJson(const Json& json, const RiverNetwork* network) {
    const auto name = json.at("edit").get<std::string>();
    std::vector<std::string> names;
    for (HandEdit& edit : oneOfEach(std::make_index_sequence<std::variant_size_v<HandEdit>>())) {
        if (name == names.emplace_back(nameOf(edit))) {
            std::visit([&](auto& each) { Reader(network).read(json, each); }, edit);
            placeOf(edit);
            return edit;
        }
    }
    throw Error("There is no edit \"{}\". Those of rivers are {}; edits.md has the others.",
                printable(name), joined(names));
}

} // namespace thalweg

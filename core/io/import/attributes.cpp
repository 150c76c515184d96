#include "import/attributes.h"

#include "base/error.h"
#include "base/text.h"
#include "import/numbers.h"
#include "network/hydraulic_geometry.h"
#include "node_data/river_data.h"

namespace thalweg {
namespace {

Point placeOf(const SourceFeature& feature) {
    return feature.lines.empty() ? feature.polygons.front().front().front()
                                 : feature.lines.front().front();
}

/// As publishers mark a missing value.
bool isAllNines(double value) {
    return std::ranges::any_of(std::array{9999, 99999, 999999},
                               [&](int nines) { return std::abs(value - nines) < 1e-6; });
}

class AttributeReader {
public:
    AttributeReader(const SourceLayer& layer, const ImportOptions& options, Problems& problems)
        : reaches(layer.features.size()), layer_(layer), options_(options), problems_(problems) {}

    /// Takes the likeliest column that has any value. Returns it, with the unit that it was read
    /// in.
    std::optional<KnownColumn> read(Quantity quantity, const ColumnOption& option) {
        if (option.field == noColumn) {
            return std::nullopt;
        }
        std::vector<KnownColumn> candidates = columnsFor(quantity, layer_.columns);
        if (!option.field.empty()) {
            const auto named = std::ranges::find(layer_.columns, lowered(option.field), lowered);
            if (named != layer_.columns.end()) {
                candidates = {{*named, unitOfColumn(quantity, *named)}};
            }
        }
        for (KnownColumn& column : candidates) {
            column.unit = option.unit.empty() ? column.unit : chosenUnit(quantity, option.unit);
            if (readColumn(quantity, column)) {
                return column;
            }
        }
        return std::nullopt;
    }

    /// A column with a likely name may hold something else, or be in another unit.
    void reportDoubts(const ImportSurvey& survey) {
        const auto doubt = [&](const std::string& message) {
            problems_.push_back({"doubtful-column", layer_.label + ": " + message,
                                 placeOf(layer_.features.front())});
        };
        int balance = 0;
        for (std::size_t row = 0; row < reaches.size(); ++row) {
            if (reaches[row].width && reaches[row].discharge) {
                balance += isPlausible(Quantity::Discharge, row, *reaches[row].discharge) ? 1 : -1;
            }
        }
        if (balance < 0) {
            doubt(fmt::format("{} is far from what rivers of these widths carry. If that column is "
                              "not a discharge, give --discharge-field none.",
                              printable(survey.discharge.field)));
        }
        const bool isInFeet = !layer_.crs.isGeographic() && layer_.crs.metresPerUnit() < 0.5;
        if (isInFeet && options_.width.unit.empty() && survey.width.unit == "m" &&
            std::ranges::any_of(reaches,
                                [](const Reach& reach) { return reach.width.has_value(); })) {
            doubt("its widths are read as metres, though its CRS is in feet. If they are in feet, "
                  "set --width-unit.");
        }
    }

    std::vector<Reach> reaches;

private:
    static const ReachAttribute& attributeOf(Quantity quantity) {
        return reachAttributes[static_cast<int>(quantity)];
    }

    static Unit chosenUnit(Quantity quantity, const std::string& name) {
        if (const auto unit = unitNamed(quantity, name)) {
            return *unit;
        }
        throw UsageError("\"{}\" is not a unit of {}. Choose from {}.", name,
                         attributeOf(quantity).name, joined(unitNames(quantity)));
    }

    bool isPlausible(Quantity quantity, std::size_t row, double value) const {
        constexpr double greatestScatter = 40;
        constexpr std::array<double, 5> usualGreatest{2e5, 1e4, 100, 7e6, 14};
        if (const auto width = reaches[row].width; width && quantity == Quantity::Discharge) {
            const double ratio = value / dischargeForWidth(*width);
            return ratio < greatestScatter && ratio > 1 / greatestScatter;
        }
        return value < usualGreatest[static_cast<int>(quantity)];
    }

    ReadNumbers numbersOf(Quantity quantity, const KnownColumn& column, std::size_t place) const {
        TextColumn text{quantity,
                        column.unit,
                        {},
                        layer_.columnIsText[place] ? options_.decimalMark : '.',
                        [&](std::size_t row, double value) {
                            return isPlausible(quantity, row, value);
                        }};
        for (const SourceFeature& feature : layer_.features) {
            text.values.emplace_back(feature.lines.empty() && quantity == Quantity::Width
                                         ? std::string_view()
                                         : feature.values[place]);
        }
        return readNumbers(text);
    }

    bool readColumn(Quantity quantity, const KnownColumn& column) {
        const std::size_t place =
            std::ranges::find(layer_.columns, column.name) - layer_.columns.begin();
        const ReadNumbers numbers = numbersOf(quantity, column, place);
        const auto quote = [&](std::size_t row) {
            return fmt::format("{}: \"{}\" in column {} of feature {}", layer_.label,
                               printable(layer_.features[row].values[place]),
                               printable(column.name), layer_.features[row].id);
        };
        const auto report = [&](const char* kind, std::size_t row, const std::string& rest,
                                bool repaired) {
            problems_.push_back({kind, quote(row) + rest, placeOf(layer_.features[row]), repaired});
        };
        if (numbers.ambiguous) {
            throw Error("{} may have a decimal comma or grouped thousands. Give --decimal-mark "
                        "comma or point.",
                        quote(*numbers.ambiguous));
        }
        if (const auto row = numbers.guessedComma) {
            report("ambiguous-number", *row,
                   fmt::format(" is read as {:g}, since the other reading is implausible. "
                               "--decimal-mark overrules this.",
                               numbers.values[*row].value_or(0)),
                   false);
        }
        if (!numbers.unreadable.empty()) {
            report("unreadable-number", numbers.unreadable.front(),
                   fmt::format(" is not a number. Such values ({} in all) are taken as unknown.",
                               numbers.unreadable.size()),
                   false);
        }
        const auto& [name, member, least, greatest] = attributeOf(quantity);
        std::vector<std::size_t> noData;
        bool hasValue = false;
        for (std::size_t row = 0; row < reaches.size(); ++row) {
            if (numbers.values[row] >= least && numbers.values[row] <= greatest &&
                !isAllNines(*numbers.values[row] / column.unit.factor)) {
                reaches[row].*member = numbers.values[row];
                hasValue = true;
            } else if (numbers.values[row]) {
                noData.push_back(row);
            }
        }
        if (!noData.empty() && quantity <= Quantity::Depth) {
            report("no-data", noData.front(),
                   fmt::format(" cannot be a {}. Such values ({} in all) are taken as unknown.",
                               name, noData.size()),
                   true);
        }
        return hasValue;
    }

    const SourceLayer& layer_;
    const ImportOptions& options_;
    Problems& problems_;
};

void reportDoubtfulNames(const SourceLayer& layer, const std::vector<Reach>& reaches,
                         Problems& problems) {
    const auto doubtful = std::ranges::find_if(reaches, [&](const Reach& reach) {
        return !isUtf8(reach.name) ||
               (layer.hasAssumedCodePage &&
                std::ranges::any_of(reach.name, [](unsigned char byte) { return byte > 127; }));
    });
    if (doubtful != reaches.end()) {
        problems.push_back(
            {"unknown-encoding",
             fmt::format("{} does not declare its code page, and {}. Give --encoding, such as "
                         "CP1252 or CP1251.",
                         layer.label,
                         isUtf8(doubtful->name)
                             ? fmt::format("a name is read as \"{}\"", doubtful->name)
                             : "letters of its names cannot be read"),
             placeOf(layer.features[doubtful - reaches.begin()])});
    }
}

} // namespace

std::vector<Reach> readAttributes(const SourceLayer& layer, const ImportOptions& options,
                                  std::vector<std::string>& picked, ImportSurvey& survey,
                                  Problems& problems) {
    AttributeReader reader(layer, options, problems);
    ColumnOption unreported;
    // Width comes first, since it helps to read the discharge.
    for (const auto& [quantity, option, chosen] :
         {std::tuple(Quantity::Width, options.width, &survey.width),
          std::tuple(Quantity::Discharge, options.discharge, &survey.discharge),
          std::tuple(Quantity::Depth, options.depth, &survey.depth),
          std::tuple(Quantity::DrainageArea, ColumnOption(), &unreported),
          std::tuple(Quantity::StreamOrder, ColumnOption(), &unreported)}) {
        if (const auto column = reader.read(quantity, option)) {
            *chosen = {column->name, std::string(column->unit.name)};
            picked.push_back(fmt::format(
                "{} from {}{}", reachAttributes[static_cast<int>(quantity)].name,
                printable(column->name), chosen->unit.empty() ? "" : " (" + chosen->unit + ")"));
        }
    }
    reader.reportDoubts(survey);
    const auto names = std::ranges::find(layer.columns, nameColumn(layer.columns));
    for (std::size_t row = 0; row < layer.features.size(); ++row) {
        const SourceFeature& feature = layer.features[row];
        Reach& reach = reader.reaches[row];
        reach.name = names == layer.columns.end()
                         ? ""
                         : printable(feature.values[names - layer.columns.begin()]);
        reach.culvert = feature.lineClass.isCulvert;
        reach.isAqueduct = feature.lineClass.isAqueduct;
        reach.channelType = feature.lineClass.isDug ? ChannelType::Plain : ChannelType::Automatic;
        reach.typicalWidth = feature.lineClass.typicalWidth;
    }
    reportDoubtfulNames(layer, reader.reaches, problems);
    return std::move(reader.reaches);
}

} // namespace thalweg

#include "import/side_tables.h"

#include "base/text.h"

#include <unordered_map>

namespace thalweg {
namespace {

bool hasColumn(const LayerInfo& layer, const std::string& column) {
    return std::ranges::count(layer.columns, lowered(column), lowered) > 0;
}

/// The tables of mean annual flow and of value-added attributes, in NHDPlus HR and V2.
bool isFlowlineTable(const std::string& name) {
    return std::ranges::any_of(std::array{"eromma", "erom_ma0001", "flowlinevaa"},
                               [&](const char* ending) { return lowered(name).ends_with(ending); });
}

} // namespace

JoinedLayer::JoinedLayer(VectorFile& file, std::size_t layer)
    : file_(file),
      layer_(layer),
      info_(file.layers()[layer]),
      key_(hasColumn(info_, "nhdplusid") ? "nhdplusid" : "comid") {
    if (!info_.mayHaveLines || !hasColumn(info_, key_)) {
        return;
    }
    for (std::size_t number = 0; number < file.layers().size(); ++number) {
        const LayerInfo& table = file.layers()[number];
        if (number == layer || !isFlowlineTable(table.name) || !hasColumn(table, key_)) {
            continue;
        }
        tables_.push_back(number);
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            if (!hasColumn(info_, table.columns[column])) {
                info_.columns.push_back(table.columns[column]);
                info_.columnIsText.push_back(table.columnIsText[column]);
            }
        }
    }
}

void JoinedLayer::read(std::vector<std::string> columns, const std::function<void(Feature)>& take) {
    if (tables_.empty()) {
        file_.read(layer_, columns, take);
        return;
    }
    const auto fillGaps = [](std::vector<std::string>& values, std::vector<std::string> more) {
        values.resize(more.size());
        for (std::size_t column = 0; column < more.size(); ++column) {
            if (values[column].empty()) {
                values[column] = std::move(more[column]);
            }
        }
    };
    columns.push_back(key_);
    std::unordered_map<std::string, std::vector<std::string>> rows;
    for (const std::size_t table : tables_) {
        file_.read(table, columns, [&](const Feature& row) {
            if (!row.values.back().empty()) {
                fillGaps(rows[row.values.back()], row.values);
            }
        });
    }
    file_.read(layer_, columns, [&](Feature feature) {
        if (const auto row = rows.find(feature.values.back()); row != rows.end()) {
            fillGaps(feature.values, row->second);
        }
        feature.values.pop_back();
        take(std::move(feature));
    });
}

} // namespace thalweg

#pragma once

#include "gis/vector_file.h"

namespace thalweg {

/// NHDPlus keeps its discharges and its topology in tables beside its lines. This joins those in
/// the same file to a layer, as if they were more of its own columns.
class JoinedLayer {
public:
    JoinedLayer(VectorFile& file, std::size_t layer);

    const LayerInfo& info() const { return info_; }

    /// As `VectorFile::read`.
    void read(std::vector<std::string> columns, const std::function<void(Feature)>& take);

private:
    VectorFile& file_;
    std::size_t layer_;
    LayerInfo info_;
    std::string key_;
    std::vector<std::size_t> tables_;
};

} // namespace thalweg

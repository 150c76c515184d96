#pragma once

#include "preview/tile_set.h"

#include <map>
#include <memory>
#include <vector>

namespace Qt3DCore {
class QNode;
}
namespace Qt3DRender {
class QAbstractTexture;
}

namespace thalweg {

/// Keeps the tiles that are drawn in the pages of one array texture, and uploads only new ones.
class TileAtlas {
public:
    using Tiles = std::vector<std::shared_ptr<const TilePixels>>;

    /// The most pages that OpenGL 4.3 promises.
    static constexpr int mostPages = 2048;

    TileAtlas(Qt3DCore::QNode* owner, int pagePixels) : owner_(owner), pagePixels_(pagePixels) {}

    /// Uploads the tiles, preferring earlier ones if room runs out. It may replace the texture.
    void hold(const Tiles& tiles);

    /// Returns a tile's page, or -1 if the atlas does not hold it.
    int pageOf(const TilePixels& tile) const;

    Qt3DRender::QAbstractTexture* texture() const { return texture_; }

private:
    void grow(int pageCount);

    Qt3DCore::QNode* owner_;
    int pagePixels_;
    Qt3DRender::QAbstractTexture* texture_ = nullptr;
    std::map<Key, int> pages_;
    std::vector<int> freePages_;
};

} // namespace thalweg

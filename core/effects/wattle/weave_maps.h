#pragma once

#include "wattle/volume_element.h"

namespace thalweg {

/// What a weave looks like from straight in front, for an engine that cannot cast rays through it.
struct WeaveMaps {
    TilingImage tone;   ///< Its sRGB grey scales the weave's colour by up to 1.5, and its alpha is
                        ///< the opacity.
    TilingImage relief; ///< Its normal has green up, and its alpha is the height over the element's
                        ///< thickness.
};

/// Casts a ray through each column of the volume element.
const WeaveMaps& weaveMapsOf(Weave weave);

} // namespace thalweg

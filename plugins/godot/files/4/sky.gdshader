shader_type sky;

#include "daylight.gdshaderinc"

void sky() {
    COLOR = for_renderer(thalwegSky(on_map(EYEDIR), 0.0));
}

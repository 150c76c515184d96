#include "daylight.gdshaderinc"

@GROUND@
// Call it outside any branch. The cover is left as that of dry land.
ThalwegLand landAt(vec3 position, vec3 normal) {
    return ThalwegLand(placeOf(position), normalize(normal), isTopView ? vec3(0.0, 0.0, 1.0) : normalize(eye - position),
                       isTopView ? 1e6 : distance(eye, position), dFdx(placeOf(position)), dFdy(placeOf(position)), 1e3, -1.0, 0.0, 0.0);
}

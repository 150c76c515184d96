uniform bool is_compatibility;
@DAYLIGHT@
// The material's vectors are east, north and up.
vec3 on_map(vec3 vector) {
    return vec3(vector.x, -vector.z, vector.y);
}

vec3 off_map(vec3 vector) {
    return vec3(vector.x, vector.z, -vector.y);
}

// The Compatibility renderer takes colours as sRGB, and decodes them with a cubic that is too dark
// near black. Two of Newton's steps find the value that it decodes to the true one.
vec3 for_renderer(vec3 linear) {
    if (!is_compatibility) {
        return linear;
    }
    vec3 encoded = thalwegToSrgb(linear) + 0.01;
    for (int newton = 0; newton < 2; newton++) {
        encoded -= (encoded * (encoded * (encoded * 0.305306 + 0.682171) + 0.012523) - linear) /
                   (encoded * (encoded * 0.915918 + 1.364342) + 0.012523);
    }
    return encoded;
}

#pragma once

#include <cmath>

namespace thalweg {

/// Metres east, north and up from a nearby origin; or a velocity, or a direction.
struct Vector3 {
    float x = 0;
    float y = 0;
    float z = 0;

    float& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
    float operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }

    friend bool operator==(const Vector3&, const Vector3&) = default;
};

inline Vector3 operator+(Vector3 a, Vector3 b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Vector3 operator-(Vector3 a, Vector3 b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

inline Vector3 operator*(Vector3 a, float factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

inline Vector3 operator/(Vector3 a, float divisor) {
    return a * (1 / divisor);
}

inline Vector3& operator+=(Vector3& a, Vector3 b) {
    return a = a + b;
}

inline float dot(Vector3 a, Vector3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Vector3 cross(Vector3 a, Vector3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline float norm(Vector3 a) {
    return std::sqrt(dot(a, a));
}

/// The zero vector stays zero.
inline Vector3 unit(Vector3 a) {
    const float length = norm(a);
    return length > 0 ? a / length : a;
}

} // namespace thalweg

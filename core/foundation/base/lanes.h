// Lets code that is shared with a shader treat a vector of floats as one number. Include it after
// highway.h, in a file that Highway compiles once for each instruction set.

#if defined(THALWEG_LANES_TOGGLE) == defined(HWY_TARGET_TOGGLE)
#ifdef THALWEG_LANES_TOGGLE
#undef THALWEG_LANES_TOGGLE
#else
#define THALWEG_LANES_TOGGLE
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace thalweg::HWY_NAMESPACE::lanes {

namespace simd = hwy::HWY_NAMESPACE;
using Tag = simd::CappedTag<float, 16>;

struct Real {
    static constexpr int count = simd::MaxLanes(Tag());

    Real() = default;
    HWY_INLINE Real(float value) : all(simd::Set(Tag(), value)) {}
    HWY_INLINE Real(simd::Vec<Tag> values) : all(values) {}

    HWY_INLINE static Real from(const float* first) { return simd::LoadU(Tag(), first); }
    HWY_INLINE void storeAt(float* first) const { simd::StoreU(all, Tag(), first); }

    simd::Vec<Tag> all;
};

HWY_INLINE Real operator+(Real left, Real right) {
    return simd::Add(left.all, right.all);
}
HWY_INLINE Real operator-(Real left, Real right) {
    return simd::Sub(left.all, right.all);
}
HWY_INLINE Real operator*(Real left, Real right) {
    return simd::Mul(left.all, right.all);
}
HWY_INLINE Real operator/(Real left, Real right) {
    return simd::Div(left.all, right.all);
}
HWY_INLINE Real min(Real left, Real right) {
    return simd::Min(left.all, right.all);
}
HWY_INLINE Real max(Real left, Real right) {
    return simd::Max(left.all, right.all);
}
HWY_INLINE Real sqrt(Real value) {
    return simd::Sqrt(value.all);
}

HWY_INLINE Real ifBelow(Real value, Real limit, Real then, Real otherwise) {
    return simd::IfThenElse(simd::Lt(value.all, limit.all), then.all, otherwise.all);
}

HWY_INLINE float sumOf(Real value) {
    return simd::GetLane(simd::SumOfLanes(Tag(), value.all));
}

/// A Boolean for each lane of a `Real`.
struct Mask {
    simd::Mask<Tag> all;
};

HWY_INLINE Mask operator<(Real left, Real right) {
    return {simd::Lt(left.all, right.all)};
}
HWY_INLINE Mask operator>(Real left, Real right) {
    return {simd::Gt(left.all, right.all)};
}
HWY_INLINE Mask operator<=(Real left, Real right) {
    return {simd::Le(left.all, right.all)};
}
HWY_INLINE Mask operator>=(Real left, Real right) {
    return {simd::Ge(left.all, right.all)};
}
HWY_INLINE Mask operator==(Real left, Real right) {
    return {simd::Eq(left.all, right.all)};
}
HWY_INLINE Mask operator&&(Mask left, Mask right) {
    return {simd::And(left.all, right.all)};
}
HWY_INLINE Mask operator||(Mask left, Mask right) {
    return {simd::Or(left.all, right.all)};
}
HWY_INLINE Mask operator!(Mask mask) {
    return {simd::Not(mask.all)};
}
HWY_INLINE bool anyOf(Mask mask) {
    return !simd::AllFalse(Tag(), mask.all);
}
HWY_INLINE Real choose(Mask isFirst, Real first, Real second) {
    return simd::IfThenElse(isFirst.all, first.all, second.all);
}

/// Returns the cube root of positive numbers, to 6 digits. A third of the exponent gives a guess of
/// its inverse, which Newton's method improves with no division.
HWY_INLINE Real cubeRoot(Real value) {
    const simd::RebindToSigned<Tag> whole;
    const Real bits = simd::ConvertTo(Tag(), simd::BitCast(whole, value.all));
    const Real guessBits = static_cast<float>(0x54a2fa8c) - bits * (1.0F / 3);
    Real inverse = simd::BitCast(Tag(), simd::ConvertTo(whole, guessBits.all));
    for (int round = 0; round < 3; ++round) {
        inverse = inverse * (4.0F / 3 - value * (1.0F / 3) * inverse * (inverse * inverse));
    }
    return value * inverse * inverse;
}

} // namespace thalweg::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif

in vec3 position;
in vec3 normal;
in vec3 albedo;

out vec4 colour;

void main() {
    colour = hazedOnScreen(thalwegLit(thalwegFoliage(albedo, normal)), position);
}

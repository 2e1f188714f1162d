"""The colour half of the brute-force tracer."""

import dataclasses

import numpy as np

import hyperray as hr
from tests.conformance.reference import Tracer, camera_rays, dot, encode_srgb, sample, texels, unit


class Points:
    """Where some rays meet one part. `width` is the ray's footprint there."""

    def __init__(self, part, face, weights, direction, width):
        self.part, self.face, self.weights = part, face, weights
        self.direction, self.width = direction, width
        self.position = np.einsum("nk,nkc->nc", weights, part.corners[face])
        outward = unit(part.outward[face])
        self.side = -np.sign(dot(outward, direction))  # 1 from the front
        self.flat = outward * self.side

    def interpolate(self, attribute):
        return self.part.interpolate(attribute, self.face, self.weights)

    def uv_sides(self, texture):
        corners = self.part.mesh.uvs[texture.uv_set][self.part.mesh.faces[self.face]].astype(float)
        return corners[:, 1:] - corners[:, :1]

    def texel(self, texture, srgb=False, weighted=False):
        if texture is None:
            return np.ones((len(self.face), 4))
        # UV is linear in the ray's origin, and constant along the ray.
        basis = np.concatenate([self.part.sides[self.face], self.direction[:, None]], axis=1)
        gradients = np.linalg.solve(basis, np.pad(self.uv_sides(texture), ((0, 0), (0, 1), (0, 0))))
        spans = np.linalg.norm(gradients, axis=1) * texture.image.pixels.shape[1::-1] * self.width
        uv = self.interpolate(self.part.mesh.uvs[texture.uv_set])
        return sample(texture, uv, srgb, spans.max(axis=1, keepdims=True), weighted)

    def shading_normal(self):
        normal, material = self.flat, self.part.material
        if self.part.mesh.normals is not None:
            normal = unit(
                self.interpolate(unit(self.part.mesh.normals @ np.linalg.inv(self.part.linear)))
            )
            normal *= np.sign(dot(normal, self.flat))
        if material.normal_texture is None:
            return normal
        along = np.linalg.solve(self.uv_sides(material.normal_texture), self.part.sides[self.face])
        tangent = unit(along[:, 0] - normal * dot(normal, along[:, 0]))
        up = np.cross(normal, tangent)
        up *= -np.sign(dot(up, along[:, 1]))
        x, y, z = (2 * self.texel(material.normal_texture)[:, :3] - 1).T[..., None]
        return unit(self.side * material.normal_scale * (x * tangent + y * up) + z * normal)


class Shader:
    def __init__(self, scene, quality):
        self.scene, self.quality, self.tracer = scene, quality, Tracer(scene)

    def render(self, camera, poses, antialias=1):
        """(N, H, W, 3) in units of 255, not rounded."""
        shifts = (np.arange(antialias) + 0.5) / antialias - 0.5
        total = 0
        for shift in [(x, y) for x in shifts for y in shifts]:
            origins, directions = camera_rays(camera, poses, shift)
            flat = directions.reshape(-1, 3)
            spread = 1 / (camera.K[0, 0] * antialias * np.sqrt(dot(flat, flat)))
            total += self.radiance(origins.reshape(-1, 3), unit(flat), 0 * spread, spread, True)
        return encode_srgb(total / antialias**2).reshape(directions.shape)

    def radiance(self, origins, directions, width, spread, from_camera, start=1e-9):
        hits = self.tracer.trace(origins, directions, start)
        color = self.background(directions, spread)
        for number, part in enumerate(self.tracer.parts):
            on = hits.part == number
            if not on.any():
                continue
            footprint = width[on] + spread[on] * hits.distance[on, None]
            points = Points(part, hits.face[on], hits.weights[on], directions[on], footprint)
            own, alpha = self.surface(points, spread[on], from_camera)
            if part.material.alpha_mode == "blend":
                rays = origins[on], directions[on], width[on], spread[on]
                behind = self.radiance(*rays, from_camera, hits.distance[on] * (1 + 1e-6))
                own = np.where(alpha < 0.99, alpha * own + (1 - alpha) * behind, own)
            color[on] = own
        return color

    def background(self, directions, spread):
        if not isinstance(self.scene.background, hr.Texture):
            return np.tile(self.scene.background, (len(directions), 1))
        panorama = dataclasses.replace(self.scene.background, wrap_u="repeat", wrap_v="clamp")
        x, y, z = directions.T
        uv = np.stack([0.5 - np.arctan2(y, x) / (2 * np.pi), np.arccos(z) / np.pi], axis=1)
        height, width = panorama.image.pixels.shape[:2]
        return sample(panorama, uv, True, spread * max(width / 2, height) / np.pi)[:, :3]

    def surface(self, points, spread, from_camera):
        material, colors = points.part.material, points.part.mesh.colors
        rgba = points.texel(material.color_texture, True, material.alpha_mode != "opaque")
        rgba = rgba * (*material.color, material.opacity)
        rgba *= 1 if colors is None else points.interpolate(colors)
        base, alpha = rgba[:, :3], rgba[:, 3:]
        if self.quality == "low":
            image = (
                texels(material.color_texture, True)
                if material.color_texture
                else np.ones((1, 1, 4))
            )
            mean = (image[..., :3] * image[..., 3:]).sum(axis=(0, 1)) / image[..., 3].sum()
            return np.tile(mean * material.color, (len(base), 1)), alpha
        if material.unlit:
            return base, alpha

        packed = points.texel(material.metallic_roughness_texture)
        metallic = material.metallic * packed[:, 2:3]
        roughness = np.maximum(material.roughness * packed[:, 1:2], 0.04)
        reflects = from_camera and material.metallic > 0
        if self.quality == "medium":
            facing = abs(dot(points.direction, points.flat))
            color = base * (0.2 + 0.8 * facing)
            if reflects:
                share = metallic * (0.04 + 0.96 * (1 - facing) ** 5)
                color *= 1 - share + share * self.mirror(points, points.flat, spread)
            return color, alpha

        normal = points.shading_normal()
        n_v = np.maximum(-dot(normal, points.direction), 1e-4)
        head_on = 0.04 * (1 - metallic) + base * metallic
        occlusion = 1 + material.occlusion_strength * (
            points.texel(material.occlusion_texture)[:, :1] - 1
        )
        color = np.multiply(self.scene.ambient or 0.1, base * (1 - metallic) * occlusion)
        color += material.emissive * points.texel(material.emissive_texture, True)[:, :3]
        a, k = roughness**4, (roughness + 1) ** 2 / 8
        for light in self.scene.lights:
            to_light, radiance = self.arriving(light, points)
            halfway = unit(to_light - points.direction)
            n_l = np.maximum(dot(normal, to_light), 0)
            d = a / (np.pi * (dot(normal, halfway) ** 2 * (a - 1) + 1) ** 2)
            g = n_v / (n_v * (1 - k) + k) * n_l / (n_l * (1 - k) + k)
            f = head_on + (1 - head_on) * (1 + dot(points.direction, halfway)) ** 5
            matte = (1 - f) * (1 - metallic) * base / np.pi
            color += (matte + d * g * f / (4 * n_v * n_l + 1e-4)) * radiance * n_l
        if reflects:
            red = head_on[:, :1]
            share = (red + (1 - red) * (1 - n_v) ** 5) * (1 - roughness) * (metallic > 0.1)
            color = (1 - share) * color + share * self.mirror(points, normal, spread)
        return color, alpha

    def mirror(self, points, normal, spread):
        direction = points.direction - 2 * dot(points.direction, normal) * normal
        direction -= 2 * np.minimum(dot(direction, points.flat), 0) * points.flat
        return self.radiance(
            points.position + 1e-7 * points.flat, direction, points.width, spread, False
        )

    def arriving(self, light, points):
        axis = unit(np.array(light.direction))
        to_light, distance, falloff = np.broadcast_to(-axis, points.position.shape), np.inf, 1
        if light.kind != "directional":
            offset = light.position - points.position
            distance = np.sqrt(dot(offset, offset))
            to_light, falloff = offset / distance, 1 / distance**2
        if light.kind == "spot":
            inner, outer = np.cos([light.inner_cone, light.outer_cone])
            falloff = falloff * np.clip((-dot(to_light, axis) - outer) / (inner - outer), 0, 1)
        if self.quality == "very_high" and light.casts_shadows:
            blocker = self.tracer.trace(points.position + 1e-7 * points.flat, to_light, shadow=True)
            falloff = falloff * (blocker.distance[:, None] >= distance)
        return to_light, np.multiply(light.color, light.intensity * self.scene.exposure) * falloff

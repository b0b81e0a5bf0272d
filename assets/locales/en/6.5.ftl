title = Fog: light given back
summary = Fog dims what lies behind it and scatters other light toward you, so far things fade to the colour of the air.
diagram = Light from the ridge is dimmed on its way to the eye. All along that way, the fog scatters sunlight (dashed) into the same ray. The fog is densest near the ground.
code = The function optical_depth adds up the fog along a ray, with no loop. On a level ray, double distance and τ doubles. Raise height and τ falls. Set slope to 1 and lengthen the ray: τ levels off as the ray climbs out of the fog.

## Try this

step-1 = Set ω to 0, so that the fog only absorbs, as the liquid of 6.1 did. The landscape sinks into black under the sun's disc. The optical depth has not changed: the pale look of fog was all scattered light.
step-2 = Show the airlight alone. The near field goes dark, yet every ridge is still there, each paler than the one before. The light from their surfaces is hidden: you see only how much fog lies in front of them.
step-3 = Move the sun behind you. Little light is scattered backward, so the warm glare gives way to a dim blue-grey. In Numbers, compare the airlight's red ÷ blue toward the sun and away from it.
step-4 = Make the fog dense but shallow, and rise to 45 m. The peaks stand clear while the valleys stay filled. Although β has more than tripled, τ over a level 400 m falls from 2.36 to 0.84.
step-5 = Compare the closed form with traced fog, in a denser, shallower layer. The traced pane starts noisy, so let it settle. Only it can hold the shadows that trees and ridges cast into the fog. The difference is orange where the closed form is too bright, and blue where it is too dark.

## Controls and panes

mist-sun_azimuth = Sun azimuth
    .tip = Seen from the lesson's viewpoint, 0° puts the sun straight ahead and 180° behind you.
mist-sun_elevation = Sun elevation
    .tip = The sun's height above the horizon. A lower sun crosses more air, which reddens it, and more fog, which dims it.
mist-compare = Compare methods
    .tip = Show the closed form, the traced fog and their difference side by side.
mist-tone_mapping = Tone mapping
    .tip = Roll bright light off gently, with bloom, dither and grain. Off, all that is brighter than white is clipped.
mist-eye_height = Eye height
    .tip = The height of the lesson's viewpoint, where the readouts' ray starts. The fog is thinner higher up.
mist-distance = Distance for readouts
    .tip = The length d of the readouts' ray. The colour strip and the distance plot run to twice this. The picture does not change.
mist-view_elevation = Elevation for readouts
    .tip = How steeply the readouts' ray climbs; 0° is level. The picture does not change.
pane-closed_form = Closed form
pane-traced = Path-traced
pane-difference = Closed form − traced

## Numbers

quantity-optical_depth = Fog's optical depth τ
quantity-transmission = Transmittance
quantity-visibility = Visibility at ground level
quantity-warmth_toward_sun = Red ÷ blue, toward the sun
quantity-warmth_away_from_sun = Red ÷ blue, away from it
quantity-sun_depth_fog = τ to the sun: fog
quantity-sun_depth_air = τ to the sun: air, green
quantity-sun_depth_ozone = τ to the sun: ozone, green
quantity-disc_pixels = Sun's width in pixels, at 720p
quantity-clipped_share = Clipped pixels
quantity-grain = Grain, in levels of 255
quantity-distance = Distance
quantity-tau = τ
quantity-transmitted = Surface
quantity-airlight_share = Air
quantity-colour = Colour
quantity-black_ridge = Black ridge
quantity-brightness = Brightness or share
quantity-forward = Forward
quantity-sideways = Sideways
label-transmission = Transmittance
label-mie = Mie
label-rayleigh = Rayleigh
label-mixture = Mixture
band-ridge = A black ridge, from your eye (left) to twice the readouts' distance (right)
table-by_distance = Fog by distance
    .tip = Surface is exp(−τ), the weight of the surface's light, and Air is the rest, the weight of the airlight. A black ridge sends no light of its own, so its colour and its red, green and blue are airlight alone.
plot-by_distance = A black ridge against distance
    .tip = The coloured curves are the airlight in front of a black ridge. They level off as the dashed transmittance falls: past a few units of τ, more fog changes almost nothing.
plot-phase = Phase function
    .tip = Light arrives from the left and scatters at the origin. A curve's distance from the origin shows how much goes that way, on a logarithmic scale: 0 stands for 0.001 per steradian, and each unit is ten times more. The fog uses the mixture.

## Claims

claim-depth_matches_quadrature = The formula for τ matches a sum of 20,000 small steps over 400 m, on level rays too: their ratio, at the slope shown.
claim-depth_at_400 = The fog hides most of the farthest ridge: τ over a level 400 m, at a height of 2 m.
claim-visibility = Contrast falls to 2% at the distance 3.91/β: the distance in metres at which a rendered wall, at ground level, has 2% of its light left.
claim-sun_depth_fog = The low sun shines through a long stretch of fog: the fog's τ from the eye toward a sun 14.5° high.
claim-sun_depth_air = The whole atmosphere takes much less: its τ toward that sun, for green light, without ozone.
claim-phase_integrates_to_1 = A phase function neither makes nor loses light: its integral over all directions.
claim-forward_over_back = Droplets scatter mostly forward: the Mie lobe straight ahead, divided by that straight back, at g = 0.85.
claim-black_ridge_tends_to_airlight = A far black object takes on the airlight: a black wall's rendered brightness at 3 km, divided by the full airlight.
claim-black_without_scattering = Fog that only absorbs adds no light: a black wall's rendered brightness at 400 m, with ω = 0.
claim-contrast_falls = Contrast falls as exp(−τ): 1 − a black wall's brightness ÷ the full airlight, at the distance shown.
claim-warmer_toward_sun = Airlight is warmer toward the sun: its red ÷ blue there, divided by that in the opposite direction, is above 1.
claim-traced_transmission = Traced fog lets exp(−τ) through: the brightness of a sky of 1, seen 45° up with ω = 0.
claim-few_pixels_clip = Tone mapping keeps the highlights: the share of pixels with a channel at 255 is below 0.005.
claim-grain = Smooth sky has 1 to 3 levels of grain: the standard deviation of its fine noise, in levels of 255.
claim-no_bands = Smooth sky has no flat bands: the share of neighbouring pixels that show the same level is below a half.

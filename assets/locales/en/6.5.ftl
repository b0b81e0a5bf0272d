title = Fog: light given back
summary = Fog dims what lies behind it and scatters other light toward you, so far things fade to the colour of the air.
diagram = Drag the eye, the ridge, the sun, or the fog's density curve (left). The ridge's light is dimmed to the share T, and all along its way the fog scatters sunlight (dashed) into the same ray. Heights and distances are on logarithmic scales.
code = The first function adds up the fog along a ray, and the second gives its light in closed form. The ray is that of the readouts: set its height, distance and elevation on the left.

## Try this

step-1 = Thicken the fog. The far ridges dissolve one after another, until only the nearest trees and hills are left.
step-2 = Let the fog only absorb, as the liquid of 6.1 did. The landscape and the sky sink into black. The optical depth has not changed: the paleness of fog was all scattered light.
step-3 = Show the fog's own light alone. The green field goes dark, yet every ridge is still there: you see only how much fog lies in front of it.
step-4 = Let droplets scatter almost evenly, not mostly forward. The wide white glare fades to an even grey, and only a small bright patch is left where the sun is.
step-5 = Move the sun behind you. Little light is scattered backward, so the warm glare gives way to the dim blue-grey of skylight.
step-6 = You are 60 m up, lost in fog that absorbs nothing. Make it thin out quickly with height. The peaks stand clear under a blue sky, and white fog lies in the valleys.
step-7 = Switch tone mapping off. The soft glow round the sun is cut to a flat white patch, for all that is brighter than white now looks alike.
step-8 = The closed form lights all the fog, even behind a tree. Trace it, and the two trees on the left cast a dark shaft of shadow through the fog toward you.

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
quantity-airlight = Airlight on the readouts' ray
quantity-field_brightness = Brightness of the near field
quantity-forward_over_back = Droplets: forward ÷ back
quantity-warmth_ahead = Red ÷ blue, straight ahead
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

headline-visibility = In this fog you can see about 650 m.
headline-black_ridge_tends_to_airlight = Far enough away, even black looks like the fog.
headline-bluer_away_from_sun = With the sun behind you, fog is bluish.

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
claim-bluer_away_from_sun = Away from the sun, skylight wins: the airlight's red ÷ blue there is below 1.

## Code

code-optical_depth = The ray starts at height, rises by slope per metre, and runs for distance.
code-optical_depth-lowest = The height of its lower end.
code-optical_depth-density = The extinction there, per metre.
code-optical_depth-thinning = The mean density along the ray, over that at its lower end. It is 1 on a level ray.
code-optical_depth-depth = τ.
code-along = depth is that τ. sunlight and skylight are what reaches the top of the fog.
code-along-cos = Of the angle between the ray and the sun.
code-along-hidden = 1 − exp(−τ): the share of the view that is fog.
code-along-direct = The same share, but each slice counts only with the sunlight that gets down to it.
code-along-scattered = The sunlight that gets there after scattering on the way.
code-along-from_sun = The phase functions say how much of each is turned toward the eye.
code-along-airlight = Sun and sky together, times ω, the share that is scattered and not absorbed.

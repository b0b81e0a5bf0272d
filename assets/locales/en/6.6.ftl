title = Wax: many scatterings
summary = In wax, light scatters again and again and comes out away from where it went in. That random walk is the glow.
diagram = Three walks from one beam. One leaves the top at a distance r from the beam and counts toward the reflectance R. One leaves the bottom, toward the transmittance T. One is reflected at the top face and fades away inside, toward the absorbed share A.
code = The function step moves a photon that has just entered the top. The random number a picks the free path, b and c the scattered direction, and d whether a face reflects it. Raise a and it goes deeper. With σs at 0.5 and the default thickness, a above 0.7 takes it to the bottom face, and left becomes 1.

## Try this

step-1 = Lower σs to 0.5, so that a step averages 2 mm. The tracks are nearly straight, and most leave by the bottom (blue); amber ones leave by the top. In Numbers, 84% of the light escapes, and the median exit radius is about 1.9 mm.
step-2 = Raise σs to 16. The tracks tangle, most return to the top, and the glow tightens to a radius of 0.29 mm. Yet 81% still escapes: scattering has changed where the light leaves, far more than how much.
step-3 = Go back to σs = 4 and switch the interface on. Watch tracks bounce off the faces from inside. The longer walks lower the escape from 78% to 65%, and widen the radius from 0.83 to 1.22 mm.
step-4 = Let the wax absorb blue most and red least, in a slab only 0.6 mm thick. Short walks lose little of any colour, so it stays pale: it transmits 57% of the red, 50% of the green and 41% of the blue.
step-5 = Thicken the slab to 4 mm, and let blue scatter most as well. Its lower part turns dark red: it transmits 20%, 3% and 0.1%. On top, red spreads to a radius of 2.1 mm, and blue to only 0.46 mm.

## Controls

wax-sigma_a = Absorption σa
    .tip = A walk of length d keeps the share exp(−σa·d) of its light. More absorption removes the long walks first.
wax-sigma_s = Scattering σs
    .tip = The mean number of scatterings per millimetre. The mean step between two of them is 1/σs.
wax-g = Anisotropy g
    .tip = The mean cosine of the scattering angle. At 0 all directions are equally likely; near 1 a photon is hardly deflected; below 0 it tends to scatter backward.
wax-thickness = Thickness
    .tip = The slab's real thickness. The exhibit shows it 200 times larger.
wax-interface = Interface
    .tip = Give the wax its refractive index, so that its faces reflect and refract. Off, light crosses them freely.
wax-eta = Refractive index η
    .tip = Used only while the interface is on. A higher index narrows the escape cone and traps more light.
wax-colour_sigma_a = Coloured absorption
    .tip = Multiply σa by 1, 2.6 and 5.6 for red, green and blue, so that red survives the longest walks.
wax-colour_sigma_s = Coloured scattering
    .tip = Multiply σs by about 0.45, 1 and 1.95 for red, green and blue, so that red takes the longest steps.
wax-tracks = Tracks drawn
    .tip = How many walks are drawn over the slab and in the cross-section. Amber ones leave by the top and blue ones by the bottom; red ones are dropped after a very long walk.
wax-photons = Photons
    .tip = How many photons the Numbers tab follows. Four times as many halve each ±. The picture does not change.

## Numbers

quantity-reflectance = Reflectance R
quantity-transmittance = Transmittance T
quantity-absorbed = Absorbed A
quantity-escape = Escape R + T
quantity-median_radius = Median exit radius, top
quantity-diffusion_length = Diffusion length δ
quantity-transport_coefficient = Transport coefficient σtr
quantity-specular = Mirror reflection on entry
quantity-escape_cone = Escape cone's half-angle
quantity-boundary_hits = Face hits per photon
quantity-total_reflections = Total reflections per photon
quantity-photons = Photons
quantity-magnification = Exhibit's magnification
quantity-across = Across
quantity-height = Height
quantity-radius = Radius
quantity-exitance = Share per area
quantity-top = Top
quantity-bottom = Bottom
quantity-diffusion = Diffusion
label-out_of_top = Out of the top
label-out_of_bottom = Out of the bottom
label-absorbed = Dropped
label-faces = Faces
label-diffusion = Diffusion
plot-tracks = Tracks in cross-section
    .tip = The same walks as in the picture, seen from the side. The beam enters at (0, 0), and each corner is a scattering or a reflection. A track is drawn in full, however little of its light absorption has left.
plot-by_radius = Exit against radius
    .tip = The share of the beam's green light that leaves each square millimetre, on a logarithmic axis. The dashed curve is exp(−r/δ)/r, scaled to meet the top face's fourth point. A thin slab falls below it far out, because it leaks through both faces.
table-by_radius = Exit by radius
    .tip = The share of the beam's green light that leaves each square millimetre of a ring round the beam, without the mirror reflection on entry. Diffusion is the curve for endless wax, scaled to match Top in the fourth row.

## Claims

claim-energy_adds_up = All of the beam is accounted for, with the interface on: R + T from the picture's tracer, plus what the walk in Numbers absorbs.
claim-slab_reflectance = The picture's tracer matches adding-doubling, a method with no random numbers: the reflectance for the (σa, σs, g, η, thickness) shown.
claim-slab_transmittance = The picture's tracer matches adding-doubling: the transmittance for the (σa, σs, g, η, thickness) shown.
claim-walk_matches_slabs = So does the walk in Numbers: its largest miss in those reflectances and transmittances, in standard errors, is below 5.
claim-diffusion_length = The diffusion length is comparable to the slab's 2.4 mm: δ at the defaults, in millimetres.
claim-escape = Most of the light leaves this thin slab again: R + T at the defaults, or with the change shown.
claim-median_radius = Light leaves away from where it entered: the top face's median exit radius in millimetres, at the defaults or with the changes shown.
claim-absorption_shrinks_glow = More absorption shrinks the glow: the median radius at σa = 0.2, divided by that at 0.05, is below 1.
claim-glow_shrinks_less_than_delta = The glow shrinks less than δ does: the median radius at σa = 0.2, divided by that at 0.05, is above the same ratio for δ.
claim-head_on = The interface mirrors a little of the beam at once: its reflectance head on, at η = 1.44.
claim-escape_cone = Light can leave only within a cone about the normal: its half-angle in degrees, at the index shown.
claim-cone_share = Of diffuse light that meets a face from inside, 1/η² is within the escape cone: the share not totally reflected, at η = 1.6.
claim-index_1_is_no_interface = An index near 1 is as good as no interface: the picture's R + T at η = 1.001, less the walk's with no interface.
claim-coloured_escape = With coloured absorption, red escapes most and blue least: R + T in the channel shown.
claim-escape_reddens = With coloured absorption, a thicker slab is redder: the escape's red ÷ blue, at the thickness shown.
claim-diffusion_lengths_differ = With both coefficients coloured, red diffuses much farther than blue: red's δ divided by blue's.
claim-red_glow_is_widest = With both coefficients coloured, red's glow is the widest: its median radius, divided by the larger of the other two, is above 1.
claim-ratio_stays = With both coefficients coloured, the escape's red ÷ blue stays within 3% of 1.56: its value at the thickness shown.

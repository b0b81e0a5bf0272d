title = Wax: many scatterings
summary = In wax, light scatters again and again and comes out away from where it went in. That random walk is the glow.
diagram = Drag the slab's lower face, or the mean step 1/σs. These are real walks, seen from the side: amber out of the top, blue out of the bottom, red absorbed. In the picture, the ring holds half of the light that leaves the top.
code = This moves one photon by one step. Here it has just entered the top. Raise u_path, and it goes deeper: with σs at 0.5, a value above 0.7 takes it to the bottom face.

## Try this

step-1 = Draw twenty photons' walks over the glow. Each zigzags away from the beam: amber ones come back out of the top, blue ones leave by the bottom, and red ones are absorbed. The diagram shows the same walks from the side.
step-2 = Scatter five times as often. The walks tangle near the beam, so the wide, soft glow and its ring shrink to a small, bright spot. Yet about as much light escapes as before.
step-3 = Absorb ten times as much. In the diagram many more walks now end early, in red. So the glow gets dimmer and smaller, and far less light escapes.
step-4 = Give the wax a surface that reflects. Light that meets it at a slant from inside is sent back, so the walks in the diagram spread and the ring widens. The figures show that less light escapes, as more is absorbed on the way.
step-5 = Raise the refractive index. The cone through which light can leave narrows, so it is trapped for longer, and the ring widens again.
step-6 = Let red scatter least and blue most. The three rings move further apart. Blue stays near the beam, so the warm core turns bluish, while red travels furthest.
step-7 = Thicken that coloured slab. Thin wax lets most of the light through, pale, and makes a bright spot on the floor. Thick wax lets little through, and the patch of colour below shows that to be a dark red-brown.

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
    .tip = How many walks are drawn over the slab. The cross-sections show at least twenty. Amber ones leave by the top and blue ones by the bottom; red ones are absorbed.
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
quantity-transmitted_colour = Transmitted colour
quantity-drawn_out_of_top = Drawn walks out of the top
quantity-drawn_out_of_bottom = Drawn walks out of the bottom
label-out_of_top = Out of the top
label-out_of_bottom = Out of the bottom
label-absorbed = Absorbed
label-faces = Faces
label-diffusion = Diffusion
plot-tracks = Tracks in cross-section
    .tip = The walks seen from the side. The beam enters at (0, 0), and each corner is a scattering or a reflection.
plot-by_radius = Exit against radius
    .tip = The share of the beam's green light that leaves each square millimetre, on a logarithmic axis. The dashed curve is exp(−r/δ)/r, scaled to meet the top face's fourth point. A thin slab falls below it far out, because it leaks through both faces.
table-by_radius = Exit by radius
    .tip = The share of the beam's green light that leaves each square millimetre of a ring round the beam, without the mirror reflection on entry. Diffusion is the curve for endless wax, scaled to match Top in the fourth row.

## Claims

headline-energy_adds_up = All light is reflected, transmitted or absorbed.
headline-scattering_shrinks_glow = More scattering makes a smaller glow.
headline-red_glow_is_widest = In coloured wax, red spreads furthest.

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
claim-escape_cone = Light can leave only within a cone about the normal: the widest angle, in degrees, at which a face of the index shown lets any out.
claim-cone_share = Of diffuse light that meets a face from inside, 1/η² is within the escape cone: the share not totally reflected, at η = 1.6.
claim-index_1_is_no_interface = An index near 1 is as good as no interface: the picture's R + T at η = 1.001, less the walk's with no interface.
claim-coloured_escape = With coloured absorption, red escapes most and blue least: R + T in the channel shown.
claim-escape_reddens = With coloured absorption, a thicker slab is redder: the escape's red ÷ blue, at the thickness shown.
claim-diffusion_lengths_differ = With both coefficients coloured, red diffuses much farther than blue: red's δ divided by blue's.
claim-red_glow_is_widest = With both coefficients coloured, red's glow is the widest: its median radius, divided by the larger of the other two, is above 1.
claim-ratio_stays = With both coefficients coloured, the escape's red ÷ blue stays within 3% of 1.56: its value at the thickness shown.
claim-scattering_shrinks_glow = Four times the scattering more than halves the glow: the median radius at σs = 16, divided by that at 4, is below 0.5.

## Code

code-step = Lengths are in millimetres. The top face is at y = 0, and the slab lies below it.
code-step-position = Move the photon that far.
code-step-u_path = Four random numbers between 0 and 1.
code-step-free_path = Travel: −ln(1 − u)/σs, the way to the next scattering.
code-step-face = The height of the face that lies ahead.
code-step-to_face = The way to that face.
code-step-distance = Whichever comes first.
code-step-path_length = The whole way so far. Absorption leaves exp(−σa × this) of the energy.
code-step-at_face = 1 if it has met the face, and 0 if it scatters.
code-step-reflectance = Fresnel's share, from inside. It is 1 outside the escape cone.
code-step-leaves = At a face, chance decides between leaving and reflection.
code-step-mirrored = Its direction if the face reflects it.
code-step-scattered = Its direction if it scatters, drawn from the phase function.
code-step-direction = Take the one that applies.
code-step-start = Where the photon is, and where it is heading.
input-u_path = u_path
input-u_angle = u_angle
input-u_azimuth = u_azimuth
input-u_face = u_face

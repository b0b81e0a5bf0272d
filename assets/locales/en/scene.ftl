## Kinds

kind-box = Box
kind-sphere = Sphere
kind-mesh = Mesh
kind-diffuse = Matte
kind-medium = Glass, liquid or wax
kind-uniform = Uniform
kind-built_in = Built-in
kind-leaf = Leaf
kind-velvet = Velvet
kind-paving = Paving
kind-from_file = From its file
kind-atmosphere = Atmosphere

## Parameters of a scene

object-name = Name
    .tip = What the list of objects calls it.
object-position = Position
    .tip = x, y and z in metres; y is up.
object-rotation = Rotation
    .tip = Degrees about the world's x, y and z axes, in that order.
object-scale = Scale
    .tip = Factors along the object's own axes. A negative one mirrors it.
camera-position = Position
    .tip = Where the eye is.
camera-look_at = Looking at
    .tip = The point in the middle of the picture.
camera-fov = Field of view
    .tip = The angle from the bottom of the picture to its top.
sun-elevation = Elevation
    .tip = The sun's height above the horizon.
sun-azimuth = Azimuth
    .tip = 0° is toward −z, and 90° toward +x.
sun-irradiance = Irradiance
    .tip = The red, green and blue light on a surface that faces the sun.
sun-angular_radius = Angular radius
    .tip = A wider sun gives softer shadows. The real one has 0.27°.
sky-radiance = Radiance
    .tip = The red, green and blue light from every direction.
display-exposure = Exposure
    .tip = Each step doubles the brightness. The samples are kept.
display-tone_mapping = Tone mapping
    .tip = Roll bright light off as film does, with bloom and grain. Off, it is simply clipped at white.
display-bloom = Bloom
    .tip = The share of light that spreads into a halo.
display-grain = Grain
    .tip = Fine noise that hides bands in smooth areas, in levels of 255.
box-size = Size
    .tip = The full lengths of the edges.
sphere-radius = Radius
    .tip = Half the diameter.
mesh-file = File
    .tip = The mesh's file, from the scene file's folder.
diffuse-albedo = Albedo
    .tip = The share of red, green and blue light that is reflected.
paving-albedo = Albedo
    .tip = The share of red, green and blue light that the lightest stones reflect. The others, and the joints, are darker.
paving-size = Stone size
    .tip = The width of a stone along z. Along x it is half as long again.
medium-eta = Refractive index
    .tip = 1.33 for water, 1.5 for glass; 1 has no visible boundary.
medium-abbe = Abbe number
    .tip = The lower it is, the wider the spectrum: about 64 for crown glass, 56 for water and 30 for flint glass. 0 is no dispersion.
medium-sigma_a = Absorption σa
    .tip = The share of red, green and blue light that is absorbed per metre.
medium-sigma_s = Scattering σs
    .tip = The mean number of scatterings per metre, for red, green and blue.
medium-g = Anisotropy g
    .tip = The mean cosine of a scattering: above 0 is forward, below 0 backward.
medium-linear = Linear fall-off
    .tip = Leave 1 − σd of the light after a distance d, and never less than 0, in place of exp(−σd). This law is wrong, and is here for comparison.

## Built-in shapes

built_in-form = Form
    .tip = Which of the shapes that are made by formula.
built_in-variant = Variant
    .tip = Chooses the form's random details. The leaf, the twig and the wedge have none.
choice-leaf = Leaf
choice-twig = Twig
choice-drape = Drape
choice-candle = Candle
choice-wedge = Wedge
choice-prism = Prism
choice-half_disc = Half-disc
choice-ring = Ring
choice-conifer = Conifer
choice-ridge = Ridge
choice-field = Field
choice-seabed = Sea bed

## Leaf and velvet

leaf-thickness = Thickness
    .tip = The sheet's nominal thickness, whatever the object's size. On the built-in leaf, the veins are several times as thick and the margin is thinner.
leaf-chlorophyll = Chlorophyll
    .tip = Multiplies the absorption, which at 1 is 4.1, 1.65 and 7.4 per millimetre for red, green and blue. At 0 the sheet absorbs nothing.
leaf-all_passes = All passes
    .tip = Count the light that goes to and fro between the two surfaces before it leaves. Off, only the first pass counts.
leaf-exit_surface = Exit surface
    .tip = Let light leave by the far side. Off, nothing gets through, and only the first surface's reflection remains.
velvet-albedo = Cloth albedo
    .tip = The share of red, green and blue light that the cloth under the pile reflects.
velvet-pile_height = Pile height
    .tip = The length of the upright fibres. A taller pile hides more of the cloth and gives more sheen; 0 leaves the bare cloth.
velvet-conserve_energy = Conserve energy
    .tip = Dim the reflection wherever it would return more light than arrives. Off, the raw lobe does so at grazing angles.
velvet-fibre_colour = Fibre colour
    .tip = The fibres' dye, which tints the sheen. White fibres give a colourless sheen.

## Fog

fog-beta = Extinction β
    .tip = The rate per metre at which the fog scatters or absorbs light, at the height y = 0. Visibility there is 3.91/β.
fog-falloff = Fall-off k
    .tip = How fast the fog thins with height: its density falls to 37% with each rise of 1/k.
fog-g = Anisotropy g
    .tip = The mean cosine of a scattering by droplets. Nearer 1, the glow gathers more tightly round the sun.
fog-omega = Scattering albedo ω
    .tip = The share of the light taken from a ray that is scattered, and not absorbed. At 0 the fog only darkens.
fog-method = Method
    .tip = Path-traced follows every scattering, so it has shadows and shafts of light. Closed form is a quick approximation that has neither.
fog-airlight_only = Airlight only
    .tip = Hide what lies behind the fog, and show only the light that the fog itself sends to the eye.
choice-closed_form = Closed form
choice-traced = Path-traced

## Sea

sea-wind = Wind
    .tip = Wavelengths and heights both grow as the square of the wind speed, so the steepness stays the same. At 8 m/s the longest wave is 40 m long.
sea-chop = Chop
    .tip = How far the water sways sideways. At 0 the waves are sine waves, and at 1 each moves the water in circles. Higher values sharpen the crests until they fold over.
sea-turbidity = Turbidity
    .tip = How much the water scatters: 0.012 per metre for each unit. At 0 it only absorbs; high values veil the bed.
sea-foam = Foam
    .tip = Show white foam where the surface has folded over. That takes a high chop: at 1 nothing folds.
sea-schlick = Schlick's approximation
    .tip = Find the reflected share by Schlick's short formula. Off, the exact Fresnel equations are used.
sea-time = Time
    .tip = The instant at which the waves are shown. Drag it to move them forward or back.
sea-level = Sea level
    .tip = The height y of calm water.
sea-breaking = Early breaking
    .tip = Real waves break before they fold. Foam starts where the water is squeezed to about this share of its area; at 0 only folds have foam.

## Beam

beam-position = Position
    .tip = The middle of the disc from which the beam starts.
beam-elevation = Elevation
    .tip = The angle above the horizontal at which the light travels; −90° is straight down.
beam-azimuth = Azimuth
    .tip = The way that the light travels: 0° is toward −z, and 90° toward +x.
beam-radius = Radius
    .tip = Half the beam's width, which is the same all along it.
beam-irradiance = Irradiance
    .tip = The red, green and blue light on a surface that faces the beam.

## Lamps

kind-point = Point lamp
kind-spot = Spot lamp
object-emission = Emission
    .tip = The radiance that its outside sends in every direction, on top of what its material reflects. Above 0 the object is a lamp.
object-texture = Texture
    .tip = A picture that multiplies the colour of a box or a sphere that is matte, plastic or velvet.
object-texture_size = Picture width
    .tip = The width of one copy of the picture. At 0, one copy covers each face, or the whole sphere.
object-temperature = Colour temperature
    .tip = Multiplies its light by the colour of a black body this hot, at equal luminance. A candle has 1900 K, a bulb 2700 K and daylight 6500 K.
point-intensity = Intensity
    .tip = Power per steradian. A surface that faces the lamp from d metres gets the irradiance intensity ÷ d².
spot-angle = Cone angle
    .tip = From the axis to the edge of the cone. The axis points down until the lamp is turned.
spot-blend = Blend
    .tip = The outer share of the cone angle, over which the light fades. 0 gives a hard edge.

## Metal, rough glass and standard

kind-metal = Metal
kind-standard = Plastic or paint
preset = Preset
    .tip = Sets the indices to those measured for this metal.
preset-custom = Custom
preset-aluminium = Aluminium
preset-chromium = Chromium
preset-copper = Copper
preset-gold = Gold
preset-nickel = Nickel
preset-silver = Silver
preset-tungsten = Tungsten
metal-eta = Refractive index η
    .tip = The real part of the complex index, for red, green and blue.
metal-k = Extinction coefficient k
    .tip = The imaginary part of the complex index. The larger it is beside η, the more the metal reflects.
metal-roughness = Roughness
    .tip = 0 is a mirror. The GGX microfacets have α = roughness².
metal-conserve_energy = Conserve energy
    .tip = Put back the light that reflects more than once among the microfacets. Off, a rough metal is too dark.
medium-roughness = Roughness
    .tip = 0 is polished, and 0.3 is frosted. The GGX microfacets have α = roughness².
medium-conserve_energy = Conserve energy
    .tip = Put back the light that meets more than one microfacet. Off, a rough boundary is too dark.
standard-base_color = Base colour
    .tip = The albedo under the gloss or, where it is metallic, the colour of the reflection.
standard-metallic = Metallic
    .tip = 0 is plastic or paint, and 1 is metal.
standard-roughness = Roughness
    .tip = Of the gloss; 0 is a mirror. The GGX microfacets have α = roughness².
standard-ior = Refractive index
    .tip = It sets how much the gloss reflects head on: 4% at 1.5.
standard-specular = Specular
    .tip = Multiplies the gloss of plastic. At 0 it is matte.
standard-clearcoat = Clear coat
    .tip = The strength of a layer of varnish over all the rest.
standard-clearcoat_roughness = Coat roughness
    .tip = The roughness of the varnish; 0 is a mirror.

## Image sky, lens and sampling

kind-image = Image
sky-file = File
    .tip = A latitude–longitude .hdr or .exr, with straight up in its top row.
sky-rotation = Rotation
    .tip = The azimuth of the image's middle column: 0° is toward −z, and 90° toward +x.
sky-strength = Strength
    .tip = Multiplies the image's radiance.
camera-aperture = Aperture
    .tip = The diameter of the lens. A wider one blurs what is out of focus more; 0 is a pinhole. The brightness stays the same.
camera-focus_distance = Focus distance
    .tip = Along the line of sight, to the plane that is sharp. At 0 it is that of the point looked at.
sampling-reference = Reference
    .tip = Turn every approximation off, to check a picture. Wax and the sea become much slower and noisier.
sampling-strategy = Strategy
    .tip = How paths find lights: by shadow rays aimed at them, by meeting them after a bounce, or both with multiple importance sampling. It changes the noise, and never the mean.
sampling-sampler = Sampler
    .tip = Sobol spreads a pixel's samples evenly, so the noise falls faster. Random ones are independent, and their error is s/√M. The mean is the same.
choice-sobol = Sobol
choice-random = Random
sampling-bounces = Bounce limit
    .tip = At most this many scattering events a path. A limit loses light: 1 leaves only the direct light.
choice-mis = Both (MIS)
choice-light = Light sampling
choice-bsdf = BSDF sampling
choice-curtain = Curtain

kind-code = Your own code
code-source = Source
    .tip = WGSL with a function brdf, and optionally sample and pdf.
code-draft = Draft
    .tip = What the editor holds while that has an error.

package datasets

import rt "mlr/runtime"

// MassModule holds the data sets of the MASS package.
var MassModule = rt.Module{Package: "MASS", Data: []rt.Datum{
	set("MASS/abbey", "Nickel in a reference rock (Abbey 1988)."),
	set("MASS/accdeaths", "Monthly accidental deaths in the US (Brockwell and Davis 1991)."),
	set("MASS/Animals", "Brain and body weights of 28 species (Rousseeuw and Leroy 1987)."),
	set("MASS/anorexia", "Weights before and after treatment for anorexia (Hand and others 1993)."),
	set("MASS/bacteria", "Presence of bacteria after treatment (Amanda Leach)."),
	set("MASS/biopsy", "Biopsies of breast tumours (W. H. Wolberg, through Murphy and Aha 1992)."),
	set("MASS/birthwt", "Risk factors for low birth weight (Hosmer and Lemeshow 1989)."),
	set("MASS/Boston", "House values in the suburbs of Boston (Harrison and Rubinfeld 1978)."),
	set("MASS/cabbages", "A field trial of cabbages (Rawlings 1988)."),
	set("MASS/caith", "Eye and hair colour in Caithness (Fisher 1940)."),
	set("MASS/Cars93", "Cars on sale in the US in 1993 (Lock 1993)."),
	set("MASS/cats", "Body and heart weights of cats (Fisher 1947)."),
	set("MASS/cement", "Heat given off by setting cement (Woods, Steinour and Starke 1932)."),
	set("MASS/chem", "Copper in wholemeal flour (Analytical Methods Committee 1989)."),
	set("MASS/crabs", "Measurements of rock crabs (Campbell and Mahon 1974)."),
	set("MASS/Cushings", "Steroid excretion in Cushing's syndrome (Aitchison and Dunsmore 1975)."),
	set("MASS/DDT", "DDT measured in kale (Finsterwalder 1976)."),
	set("MASS/epil", "Seizure counts in a trial for epilepsy (Thall and Vail 1990)."),
	set("MASS/forbes", "Boiling point and air pressure in the Alps (Atkinson 1985)."),
	set("MASS/GAGurine", "A chemical in children's urine, by age (Susan Prosser, University of Oxford)."),
	set("MASS/galaxies", "Velocities of 82 galaxies (Roeder 1990)."),
	set("MASS/gehan", "Remission times in leukaemia (Gehan 1965, in Cox and Oakes 1984)."),
	set("MASS/genotype", "Litter weights of fostered rats (Bailey 1953)."),
	set("MASS/geyser", "Successive eruptions of Old Faithful (Azzalini and Bowman 1990)."),
	set("MASS/hills", "Records of Scottish hill races (Atkinson 1986)."),
	set("MASS/housing", "Satisfaction with housing in Copenhagen (Madsen 1976)."),
	set("MASS/immer", "Barley yields in two years (Immer, Hayes and Powers 1934)."),
	set("MASS/Insurance", "Numbers of car insurance claims (Baxter, Coutts and Ross 1980)."),
	set("MASS/leuk", "Survival and white cell counts in leukaemia (Cox and Oakes 1984)."),
	set("MASS/mammals", "Brain and body weights of 62 mammals (Weisberg 1985)."),
	set("MASS/mcycle", "Head acceleration in a simulated motorcycle crash (Silverman 1985)."),
	set("MASS/Melanoma", "Survival from malignant melanoma (Andersen, Borgan, Gill and Keiding 1993)."),
	set("MASS/menarche", "Age at menarche in Warsaw (Milicer and Szczotka 1966)."),
	set("MASS/michelson", "Michelson's measurements of the speed of light (Weekes 1986)."),
	set("MASS/motors", "Lives of motors at high temperatures (Kalbfleisch and Prentice 1980)."),
	set("MASS/newcomb", "Newcomb's timings of the passage of light (Stigler 1973)."),
	set("MASS/oats", "A split-plot trial of oats (Yates 1935)."),
	set("MASS/painters", "De Piles's scores of painters (Weekes 1986)."),
	set("MASS/petrol", "Yields of a petrol refinery (Prater 1956)."),
	set("MASS/phones", "Yearly phone calls in Belgium (Rousseeuw and Leroy 1987)."),
	set("MASS/Pima.te", "A test set on diabetes in Pima women (Smith and others 1988)."),
	set("MASS/Pima.tr", "A training set on diabetes in Pima women (Smith and others 1988)."),
	set("MASS/quine", "Days absent from school in New South Wales (S. Quine, in Aitkin 1978)."),
	set("MASS/Rabbit", "Blood pressure of rabbits by dose (Ludbrook 1994)."),
	set("MASS/road", "Road deaths in US states (Imperial College, London)."),
	set("MASS/rotifer", "Rotifers that sink in fluids of several densities (Collett 1991)."),
	set("MASS/Rubber", "Wear of tyre rubber (Davies 1947)."),
	set("MASS/ships", "Damage incidents of cargo ships (McCullagh and Nelder 1983)."),
	set("MASS/shoes", "Wear of two shoe materials (Box, Hunter and Hunter 1978)."),
	set("MASS/shrimp", "Shrimp found in shrimp cocktail (King and Ryan 1976)."),
	set("MASS/shuttle", "When to land the space shuttle automatically (Michie 1989)."),
	set("MASS/snails", "Deaths of snails by exposure (Zoology Department, University of Adelaide)."),
	set("MASS/steam", "Pressure of saturated steam (Draper and Smith 1981)."),
	set("MASS/stormer", "Calibration of a Stormer viscometer (Williams 1959)."),
	set("MASS/survey", "A survey of statistics students (Venables and Ripley 2002)."),
	set("MASS/Traffic", "Accidents with and without a speed limit in Sweden (Svensson 1981)."),
	set("MASS/UScereal", "Nutrition of US breakfast cereals (StatLib, 1993 data exposition)."),
	set("MASS/UScrime", "Crime rates of US states in 1960 (Ehrlich 1973)."),
	set("MASS/VA", "Survival in a trial for lung cancer (Kalbfleisch and Prentice 1980)."),
	set("MASS/whiteside", "Gas use before and after insulating a house (Derek Whiteside, UK Building Research Station)."),
	set("MASS/wtloss", "One patient's loss of weight (T. Davies, Adelaide)."),
}}

// BootModule holds the data sets of the boot package.
var BootModule = rt.Module{Package: "boot", Data: []rt.Datum{
	set("boot/aircondit", "Hours between failures of an air conditioner (Cox and Snell 1981)."),
	set("boot/aircondit7", "Hours between failures of a second air conditioner (Cox and Snell 1981)."),
	set("boot/aml", "Remission times in acute leukaemia (Miller 1981)."),
	set("boot/bigcity", "Populations of 49 US cities in 1920 and 1930 (Cochran 1977)."),
	set("boot/breslow", "Deaths of doctors by smoking and age (Breslow 1985)."),
	set("boot/calcium", "Calcium taken up by cells over time (Rawlings 1988)."),
	set("boot/catsM", "Body and heart weights of male cats (Fisher 1947)."),
	set("boot/cd4", "CD4 counts before and after treatment (DiCiccio and Efron 1996)."),
	set("boot/city", "Populations of 10 US cities in 1920 and 1930 (Cochran 1977)."),
	set("boot/claridge", "Handedness and a genetic measure (Gordon Claridge)."),
	set("boot/cloth", "Flaws in lengths of cloth (Bissell 1972)."),
	set("boot/coal", "Dates of coal mining disasters (Hand and others 1994)."),
	set("boot/darwin", "Differences in height of paired plants (Darwin 1876, in Fisher 1935)."),
	set("boot/dogs", "Oxygen use and heart pressure of dogs (Davison and Hinkley 1997)."),
	set("boot/downs.bc", "Down's syndrome by the mother's age (Geyer 1991)."),
	set("boot/ducks", "Plumage and behaviour of hybrid ducks (Larsen and Marx 1986)."),
	set("boot/frets", "Head sizes of brothers (Frets 1921)."),
	set("boot/grav", "The last two series of measurements of gravity (Cressie 1982)."),
	set("boot/gravity", "Measurements of the acceleration due to gravity (Cressie 1982)."),
	set("boot/melanoma", "Survival from malignant melanoma (Andersen, Borgan, Gill and Keiding 1993)."),
	set("boot/motor", "Head acceleration in a simulated motorcycle crash (Silverman 1985)."),
	set("boot/nitrofen", "Broods of water fleas exposed to a herbicide (Bailer and Oris 1994)."),
	set("boot/nodal", "Spread of prostate cancer to lymph nodes (Brown 1980)."),
	set("boot/nuclear", "Costs of building nuclear power stations (Cox and Snell 1981)."),
	set("boot/poisons", "Survival under three poisons and four treatments (Box and Cox 1964)."),
	set("boot/remission", "Cancer remission and cell activity (Freeman 1987)."),
	set("boot/salinity", "Salinity and river discharge (Ruppert and Carroll 1980)."),
	set("boot/survival", "Survival of rats after radiation (Efron 1988)."),
	set("boot/urine", "Urine measurements and crystals (Andrews and Herzberg 1985)."),
}}

// CarModule holds the data sets of the carData package.
var CarModule = rt.Module{Package: "carData", Data: []rt.Datum{
	set("carData/Anscombe", "School spending of US states (Anscombe 1981)."),
	set("carData/Baumann", "Three ways of teaching reading (Moore and McCabe 1993)."),
	set("carData/Chile", "Voting intentions in the 1988 plebiscite (FLACSO/Chile)."),
	set("carData/Cowles", "Personality and volunteering (Cowles and Davis 1987)."),
	set("carData/Davis", "Measured and reported height and weight (C. Davis, York University)."),
	set("carData/Duncan", "Prestige of US occupations (Duncan 1961)."),
	set("carData/Friendly", "Recall of words by format (Friendly and Franklin 1980)."),
	set("carData/Guyer", "Anonymity and cooperation (Fox and Guyer 1978)."),
	set("carData/Leinhardt", "Infant mortality and income by country (Leinhardt and Wasserman 1979)."),
	set("carData/Moore", "Status, authoritarianism and conformity (Moore and Krupat 1971)."),
	set("carData/Mroz", "Married women in the US labour force (Mroz 1987)."),
	set("carData/OBrienKaiser", "Invented repeated measures (O'Brien and Kaiser 1985)."),
	set("carData/Ornstein", "Interlocking directorates of Canadian firms (Ornstein 1976)."),
	set("carData/Pottery", "Chemistry of ancient pottery (Hand and others 1994)."),
	set("carData/Prestige", "Prestige of Canadian occupations (Census of Canada 1971)."),
	set("carData/Salaries", "Salaries of professors at a US college (Fox and Weisberg 2019)."),
	set("carData/States", "Education statistics of US states (Statistical Abstract of the United States 1992)."),
	set("carData/UN", "Health and income by country (United Nations)."),
	set("carData/USPop", "Population of the US at each census (US Census Bureau)."),
	set("carData/WeightLoss", "Weight loss and self-esteem over three months (through Michael Friendly)."),
	set("carData/Womenlf", "Canadian women in the labour force (York Institute for Social Research)."),
	set("carData/Wool", "Cycles to failure of worsted yarn (Box and Cox 1964)."),
}}

// GgplotModule holds the data sets of the ggplot2 package.
var GgplotModule = rt.Module{Package: "ggplot2", Data: []rt.Datum{
	set("ggplot2/diamonds", "Prices and qualities of 53,940 diamonds (collected by the authors of ggplot2)."),
	set("ggplot2/economics", "Monthly US economic series (Federal Reserve Economic Data)."),
	set("ggplot2/economics_long", "The monthly US economic series in long form (Federal Reserve Economic Data)."),
	set("ggplot2/faithfuld", "A density estimate of Old Faithful's eruptions (the authors of ggplot2, from Azzalini and Bowman 1990)."),
	set("ggplot2/midwest", "Demographics of counties in the Midwest (US Census, through the authors of ggplot2)."),
	set("ggplot2/mpg", "Fuel economy of popular cars in 1999 and 2008 (US Environmental Protection Agency)."),
	set("ggplot2/msleep", "Sleep times and weights of mammals (Savage and West 2007)."),
	set("ggplot2/presidential", "Terms of the US presidents since Eisenhower (collected by the authors of ggplot2)."),
}}

// ReshapeModule holds the data sets of the reshape2 package.
var ReshapeModule = rt.Module{Package: "reshape2", Data: []rt.Datum{
	set("reshape2/french_fries", "Tastings of fries cooked in three oils (Iowa State University)."),
	set("reshape2/tips", "Tips that one waiter received (Bryant and Smith 1995)."),
}}

// TidyrModule holds the data sets of the tidyr package.
var TidyrModule = rt.Module{Package: "tidyr", Data: []rt.Datum{
	set("tidyr/billboard", "Weekly ranks of songs in 2000 (the Whitburn project)."),
	set("tidyr/fish_encounters", "Tagged fish seen at river monitors (Myfanwy Johnston)."),
	set("tidyr/household", "Children of five families (after a vignette of data.table)."),
	set("tidyr/population", "Populations by country and year (World Health Organization)."),
	set("tidyr/relig_income", "Counts by religion and income (Pew Research Center)."),
	set("tidyr/table1", "Tuberculosis cases in tidy form (World Health Organization)."),
	set("tidyr/table2", "Tuberculosis cases in long form (World Health Organization)."),
	set("tidyr/table3", "Tuberculosis cases as rates in text (World Health Organization)."),
	set("tidyr/table4a", "Tuberculosis cases in wide form (World Health Organization)."),
	set("tidyr/table4b", "Populations in wide form (World Health Organization)."),
	set("tidyr/table5", "Tuberculosis cases with the year in two columns (World Health Organization)."),
	set("tidyr/us_rent_income", "Income and rent by state (American Community Survey 2017)."),
	set("tidyr/who", "Tuberculosis cases by country, year, sex and age (World Health Organization)."),
}}

// DplyrModule holds the data sets of the dplyr package.
var DplyrModule = rt.Module{Package: "dplyr", Data: []rt.Datum{
	set("dplyr/band_instruments", "Instruments of three musicians (the authors of dplyr)."),
	set("dplyr/band_instruments2", "Instruments of three musicians, under another key (the authors of dplyr)."),
	set("dplyr/band_members", "Bands of three musicians (the authors of dplyr)."),
	set("dplyr/starwars", "Characters of the Star Wars films (the Star Wars API, SWAPI)."),
	set("dplyr/storms", "Tracks of Atlantic storms (NOAA's hurricane database)."),
}}

// StringrModule holds the data sets of the stringr package.
var StringrModule = rt.Module{Package: "stringr", Data: []rt.Datum{
	set("stringr/fruit", "Names of fruit (the rcorpora package, by Gabor Csardi)."),
	set("stringr/sentences", "The Harvard sentences (IEEE 1969)."),
	set("stringr/words", "Common English words (the rcorpora package, by Gabor Csardi)."),
}}

// ForcatsModule holds the data sets of the forcats package.
var ForcatsModule = rt.Module{Package: "forcats", Data: []rt.Datum{
	set("forcats/gss_cat", "Categorical answers from 2000 to 2014 (General Social Survey, NORC)."),
}}

// LatticeModule holds the data sets of the lattice package.
var LatticeModule = rt.Module{Package: "lattice", Data: []rt.Datum{
	set("lattice/barley", "Yields of barley at six sites in Minnesota (Immer, Hayes and Powers 1934)."),
	set("lattice/ethanol", "Exhaust of an engine that burns ethanol (Brinkman 1981)."),
	set("lattice/singer", "Heights of the New York Choral Society's singers (Chambers and others 1983)."),
}}
